//! `<time.h>`. Every clock stands still at zero, so that a run can be made again.

use super::{Builtin, Machine};
use crate::interp::number::sign_extend;
use crate::interp::stop::Go;

pub fn find(name: &str) -> Option<Builtin> {
    Some(Builtin::Simple(match name {
        "clock" | "sleep" | "usleep" | "nanosleep" => |_, _| Ok(0),
        "time" => |m, [result, ..]| m.store_times(result, 1).map(|()| 0),
        "clock_gettime" => |m, [_, result, ..]| m.store_times(result, 2).map(|()| 0),
        "gettimeofday" => |m, [result, ..]| m.store_times(result, 2).map(|()| 0),
        "timespec_get" => |m, [result, base, ..]| m.store_times(result, 2).map(|()| base),
        "difftime" => |m, [end, start, ..]| {
            let seconds = |time| i128::from(sign_extend(time, 8 * m.time_bytes() as u32));
            Ok(((seconds(end) - seconds(start)) as f64).to_bits())
        },
        _ => return None,
    }))
}

impl Machine {
    /// Seconds and their fraction take the room of two `time_t`.
    fn store_times(&mut self, result: u64, count: u64) -> Go {
        if result != 0 {
            self.memory.write(result, count * self.time_bytes())?.fill(0);
        }
        Ok(())
    }

    fn time_bytes(&self) -> u64 {
        if self.is_wasi() { 8 } else { self.memory.pointer_bytes }
    }
}
