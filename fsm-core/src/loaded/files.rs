//! The files that a definition was read from. Only a game that can be inspected keeps them.

#[cfg(feature = "inspect")]
use crate::inspect::protocol::SourceFile;

#[derive(Clone, Default)]
pub(super) struct Files(#[cfg(feature = "inspect")] pub(super) std::vec::Vec<SourceFile>);

#[cfg_attr(
    not(feature = "inspect"),
    expect(unused, clippy::unused_self, clippy::extra_unused_type_parameters)
)]
impl Files {
    pub(super) fn add(&mut self, path: &str, bytes: &[u8]) {
        #[cfg(feature = "inspect")]
        self.0.push(SourceFile {
            path: std::string::String::from(path).into(),
            bytes: bytes.to_vec().into(),
        });
    }

    pub(super) fn of_compiled<C: crate::generated::Compiled>() -> Self {
        Self(
            #[cfg(feature = "inspect")]
            C::FILES.to_vec(),
        )
    }
}
