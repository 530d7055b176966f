//! The core as WebAssembly. `index.js` writes a call as JSON into one buffer, and reads the reply
//! from the same, so that no generated glue is needed.

#![expect(unsafe_code, reason = "exports keep their names, which are unique in the module")]

mod calls;

use std::cell::RefCell;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes the buffer this long, for a call to be written into it.
#[unsafe(no_mangle)]
pub extern "C" fn resize(length: usize) {
    BUFFER.set(vec![0; length]);
}

/// Where the buffer is, until the next `resize` or `answer`.
#[unsafe(no_mangle)]
pub extern "C" fn address() -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| buffer.as_mut_ptr())
}

/// Replaces the call with its reply, and returns the reply's length.
#[unsafe(no_mangle)]
pub extern "C" fn answer() -> usize {
    BUFFER.with_borrow_mut(|buffer| {
        *buffer = calls::answer(buffer).into_bytes();
        buffer.len()
    })
}
