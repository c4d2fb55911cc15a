//! The worker writes a request where `reserve` says, calls `answer`, and reads as many bytes from `answer_start`.

#![expect(unsafe_code, reason = "the lint counts `no_mangle`; no other symbol has these names")]

use std::cell::RefCell;

use crate::Session;

thread_local! {
    static SESSION: RefCell<Session> = RefCell::default();
    /// The request, and then its answer.
    static MESSAGE: RefCell<Vec<u8>> = RefCell::default();
}

#[unsafe(no_mangle)]
extern "C" fn reserve(bytes: usize) -> *mut u8 {
    MESSAGE.set(vec![0; bytes]);
    MESSAGE.with_borrow_mut(Vec::as_mut_ptr)
}

#[unsafe(no_mangle)]
extern "C" fn answer() -> usize {
    MESSAGE.set(SESSION.with_borrow_mut(|session| session.answer(&MESSAGE.take())).into_bytes());
    MESSAGE.with_borrow(Vec::len)
}

#[unsafe(no_mangle)]
extern "C" fn answer_start() -> *const u8 {
    MESSAGE.with_borrow(Vec::as_ptr)
}
