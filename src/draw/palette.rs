//! The colours and widths that SVG and DOT share.

use super::picture::{Arrow, Mark, Role};

pub const FRESH_COLOUR: &str = "#00747f";
pub const DOMINATOR_COLOUR: &str = "#8a3ffc";

/// From slate through gold to orange, mixed with white down to `strength`.
pub fn heat_colour(heat: f32, strength: f32) -> String {
    const STOPS: [[f32; 3]; 3] = [[128.0, 146.0, 172.0], [200.0, 158.0, 56.0], [224.0, 84.0, 16.0]];
    let position = 2.0 * heat * heat;
    let stop = usize::from(position > 1.0);
    let [red, green, blue] = [0, 1, 2].map(|channel| {
        let from = STOPS[stop][channel];
        let to = STOPS[stop + 1][channel];
        (255.0 - strength * (255.0 - from - (to - from) * (position - stop as f32))) as u8
    });
    format!("#{red:02x}{green:02x}{blue:02x}")
}

pub fn mark_colour(mark: Mark) -> &'static str {
    match mark {
        Mark::Added => "#00705a",
        Mark::Removed | Mark::Faulty => "#b8300f",
        Mark::Changed | Mark::Subject => "#3a56d4",
    }
}

pub fn edge_colour(edge: &Arrow) -> String {
    match (edge.mark, edge.role) {
        (Some(mark), _) => mark_colour(mark).into(),
        (_, Some(Role::Counter)) => "#a01f9b".into(),
        (_, Some(Role::Critical)) => "#d02670".into(),
        (_, Some(Role::Tree | Role::Executable)) => "#2e8b3d".into(),
        (_, Some(Role::Likeliest)) => "#e05410".into(),
        _ if edge.count == Some(0.0) => "#c8ccd4".into(),
        _ => heat_colour(edge.heat, 1.0),
    }
}

pub fn edge_width(edge: &Arrow) -> f32 {
    let stands_out = edge.mark.is_some() || edge.role == Some(Role::Likeliest);
    // An arc's width is all that tells how hot it is.
    let heat = if edge.role == Some(Role::Jump) { 6.0 * edge.heat * edge.heat } else { 2.5 * edge.heat };
    1.0 + heat + if stands_out { 1.0 } else { 0.0 }
}
