//! The function that the WebAssembly module exports. `page/bindings.d.ts` declares it for the worker's script.

use std::cell::RefCell;

use wasm_bindgen::prelude::wasm_bindgen;

use crate::RequestHandler;

thread_local! {
    static HANDLER: RefCell<RequestHandler> = RefCell::default();
}

/// Passes a request to this worker's [`RequestHandler`], and returns the response.
#[wasm_bindgen]
pub fn handle(request: &str) -> String {
    HANDLER.with_borrow_mut(|handler| handler.handle(request))
}
