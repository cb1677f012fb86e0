//! Values on their way to and from JavaScript.

use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use web_sys::{WorkerGlobalScope, console};

use crate::error::Error;

pub type Answer = Result<JsValue, JsValue>;

/// A panic traps and loses the instance, so this is the only chance to say why.
#[wasm_bindgen(start)]
fn log_panics() {
    std::panic::set_hook(Box::new(|panic| console::error_1(&panic.to_string().into())));
}

pub fn now() -> f64 {
    let scope: WorkerGlobalScope = web_sys::js_sys::global().unchecked_into();
    scope.performance().map_or(0.0, |clock| clock.now())
}

pub fn send(value: &impl Serialize) -> Answer {
    Ok(serde_wasm_bindgen::to_value(value)?)
}

/// As the command line's JSON has it: with `null` for what is absent, and objects for maps.
pub fn send_as_json(value: &impl Serialize) -> Answer {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}

pub fn receive<T: DeserializeOwned>(value: JsValue) -> Result<T, JsValue> {
    Ok(serde_wasm_bindgen::from_value(value)?)
}

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        send(&error).unwrap_or_else(|failure| failure)
    }
}
