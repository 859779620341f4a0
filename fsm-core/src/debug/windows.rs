//! Lines for the Windows debugger's output window.

#![expect(unsafe_code, reason = "there is no safe way to call the debugger")]

use core::fmt::{self, Write};

use arrayvec::ArrayVec;

use super::Line;

#[link(name = "kernel32")]
unsafe extern "system" {
    fn OutputDebugStringW(text: *const u16);
}

/// Collects UTF-16 on the stack, since an update must not allocate.
struct Debugger(ArrayVec<u16, 512>);

impl Debugger {
    fn flush(&mut self) {
        self.0.push(0);
        // SAFETY: the buffer ends in a zero and outlives the call, which only reads it.
        unsafe { OutputDebugStringW(self.0.as_ptr()) };
        self.0.clear();
    }
}

impl Write for Debugger {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for character in text.chars() {
            // Room for a surrogate pair and the closing zero.
            if self.0.remaining_capacity() < 3 {
                self.flush();
            }
            self.0.extend(character.encode_utf16(&mut [0; 2]).iter().copied());
        }
        Ok(())
    }
}

pub(super) fn write(line: &Line<'_>) {
    let mut debugger = Debugger(ArrayVec::new());
    let _ = writeln!(debugger, "{line}");
    debugger.flush();
}
