//! The name of every kind of diagnostic.

/// Whether a diagnostic stops a file from loading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The file is refused.
    Error,
    /// The file works, but probably not as meant.
    Warning,
}

macro_rules! codes {
    ($($(#[$doc:meta])+ $severity:ident $variant:ident = $name:literal,)+) => {
        /// A kind of error or warning.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Code {
            $($(#[$doc])+ $variant,)+
        }

        impl Code {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// The name shown in brackets, and used in `allow`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }

            /// Whether this kind is an error or a warning.
            pub fn severity(self) -> Severity {
                match self {
                    $(Self::$variant => Severity::$severity,)+
                }
            }
        }
    };
}

codes! {
    /// Bytes that are not text.
    Error Encoding = "encoding",
    /// A file with no machine in it.
    Error EmptyFile = "empty-file",
    /// A quote, brace, parenthesis or comment that never ends.
    Error Unclosed = "unclosed",
    /// Two entries with nothing between them.
    Error MissingComma = "missing-comma",
    /// `1,5` for `1.5`.
    Error DecimalComma = "decimal-comma",
    /// Quotes from a word processor.
    Error CurlyQuotes = "curly-quotes",
    /// A comment in another language's style.
    Error ForeignComment = "foreign-comment",
    /// A function, loop or call.
    Error NotData = "not-data",
    /// Any other text that cannot be parsed.
    Error Syntax = "syntax",
    /// A number that is malformed or out of range.
    Error BadNumber = "bad-number",
    /// A key or name given twice.
    Error Duplicate = "duplicate",
    /// A key that the language does not have.
    Error UnknownKey = "unknown-key",
    /// A name that nothing declares.
    Error UnknownName = "unknown-name",
    /// A required key that is absent.
    Error MissingKey = "missing-key",
    /// A value of the wrong kind for its key.
    Error WrongValue = "wrong-value",
    /// A key that makes no sense where it stands.
    Error MisplacedKey = "misplaced-key",
    /// A name that is empty or holds a forbidden character.
    Error BadName = "bad-name",
    /// Two names that cannot be told apart.
    Error NameClash = "name-clash",
    /// A condition that cannot be read.
    Error BadCondition = "bad-condition",
    /// Values whose types do not agree.
    Error TypeMismatch = "type-mismatch",
    /// A part that cannot be found, or cannot be included as it is.
    Error BadInclude = "bad-include",
    /// A format version that this release does not know.
    Error Version = "version",
    /// Too much of something.
    Error Limit = "limit",
    /// A `.fsmb` file that is cut short or altered.
    Error BadBinary = "bad-binary",
    /// A script line that cannot be read or carried out.
    Error BadCommand = "bad-command",
    /// An `expect`, `assert`, `until` or `while` in a script that does not hold.
    Error FailedExpect = "failed-expect",
    /// Conditions that no values satisfy.
    Warning NeverTrue = "never-true",
    /// A transition that earlier ones always win over.
    Warning Shadowed = "shadowed",
    /// A state that nothing leads to.
    Warning Unreachable = "unreachable",
    /// States that take turns on every update.
    Warning Flicker = "flicker",
    /// An ending that the `anyState` transition behind it starts again.
    Warning Restarts = "restarts",
    /// A transition that `interruptible = false` holds back for ever.
    Warning Held = "held",
    /// Pushes that go round with no pop.
    Warning UnboundedStack = "unbounded-stack",
    /// A draw or a count that happens as often as the game updates.
    Warning FrameRate = "frame-rate",
    /// Declarations of one parameter whose keys disagree, where the host does not decide.
    Warning ConflictingDeclarations = "conflicting-declarations",
    /// A parameter or message that nothing reads.
    Warning Unused = "unused",
    /// A part of the machine that the analysis had no steps left for.
    Warning Unchecked = "unchecked",
    /// A machine too large for the fast paths.
    Warning Slow = "slow",
}
