//! The object through which JavaScript serves files, and hears warnings and progress.

use std::ops::ControlFlow;

use gridhop::{BatchOptions, Progress};
use gridhop_formats::{Error, ErrorKind, FileName, Host, Listener, Message, Opener, Result, Stream};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::failure::message_json;

#[wasm_bindgen(typescript_custom_section)]
const HOST: &str = "
/** The first two may throw a string that says what is wrong with the file. The others must not throw. */
export interface NativeHost {
  isFile(name: string): boolean;
  read(name: string): Uint8Array;
  warn(messageJson: string): void;
  progress(progressJson: string): boolean;
}";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "NativeHost")]
    pub type JsHost;

    #[wasm_bindgen(method, catch, js_name = isFile)]
    fn is_file(this: &JsHost, name: &str) -> Result<bool, JsValue>;

    #[wasm_bindgen(method, catch)]
    fn read(this: &JsHost, name: &str) -> Result<Vec<u8>, JsValue>;

    #[wasm_bindgen(method, js_name = warn)]
    fn hear_warning(this: &JsHost, message: &str);

    #[wasm_bindgen(method, js_name = progress)]
    fn wants_stop(this: &JsHost, progress: &str) -> bool;
}

impl JsHost {
    pub fn lend(&self) -> Host<'_> {
        Host { opener: self, listener: self }
    }

    pub fn report(&self, progress: Progress) -> ControlFlow<()> {
        let figures = json!({
            "done": progress.done(),
            "total": progress.total(),
            "cost": progress.cost(),
            "lower_bound": progress.lower_bound(),
            "score": progress.score(),
            "score_bound": progress.score_bound(),
            "prepared": progress.prepared(),
        });
        if self.wants_stop(&figures.to_string()) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    pub fn batch_options(&self) -> BatchOptions<'_> {
        BatchOptions::new().on_progress(|progress| self.report(progress))
    }
}

/// Anything but a string is a trap, for lack of room for the file's content, and must go on as one.
fn unreadable(file: &FileName, thrown: JsValue) -> Error {
    let reason = thrown.as_string().unwrap_or_else(|| wasm_bindgen::throw_val(thrown));
    Error::new(ErrorKind::Io, reason).in_file(file)
}

impl Opener for JsHost {
    fn open(&self, file: &FileName) -> Result<Stream> {
        self.read(&file.to_string()).map(Stream::of).map_err(|thrown| unreadable(file, thrown))
    }

    fn is_plain_file(&self, file: &FileName) -> Result<bool> {
        self.is_file(&file.to_string()).map_err(|thrown| unreadable(file, thrown))
    }
}

impl Listener for JsHost {
    fn warn(&self, warning: &Message) {
        self.hear_warning(&message_json("warning", warning).to_string());
    }
}
