//! Work that is done even if a callback panics.

/// Calls `finish` on what it holds when it is dropped, by a panic too.
pub(crate) struct Finally<'a, T, F: FnMut(&mut T)> {
    pub(crate) held: &'a mut T,
    finish: F,
}

impl<'a, T, F: FnMut(&mut T)> Finally<'a, T, F> {
    #[inline(always)]
    pub(crate) fn new(held: &'a mut T, finish: F) -> Self {
        Self { held, finish }
    }
}

impl<T, F: FnMut(&mut T)> Drop for Finally<'_, T, F> {
    #[inline(always)]
    fn drop(&mut self) {
        (self.finish)(self.held);
    }
}
