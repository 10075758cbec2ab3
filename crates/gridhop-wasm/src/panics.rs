//! A panic and a lack of memory both end in the same trap. Only a panic leaves a message.

use std::cell::Cell;

use wasm_bindgen::prelude::*;

thread_local! {
    static MESSAGE: Cell<Option<String>> = const { Cell::new(None) };
}

#[wasm_bindgen(start)]
fn record_panics() {
    std::panic::set_hook(Box::new(|panic| MESSAGE.set(Some(panic.to_string()))));
}

#[wasm_bindgen]
pub fn take_panic() -> Option<String> {
    MESSAGE.take()
}
