//! The causes of errors.

macro_rules! codes {
    ($($code:ident = $name:literal,)*) => {
        /// Why a puzzle, a file or a request is refused. Its name is an error's `code`.
        #[doc(hidden)]
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Code { $($code),* }

        impl Code {
            pub const fn as_str(self) -> &'static str {
                match self { $(Self::$code => $name),* }
            }
        }
    };
}

codes! {
    AmbiguousBoard = "ambiguous_board",
    BadCell = "bad_cell",
    BadCharacter = "bad_character",
    BadJson = "bad_json",
    BadLink = "bad_link",
    BadOption = "bad_option",
    BadRule = "bad_rule",
    BoardIsNumber = "board_is_number",
    BrokenRecord = "broken_record",
    CannotGenerate = "cannot_generate",
    ClassicOnly = "classic_only",
    Internal = "internal",
    MissingPuzzle = "missing_puzzle",
    NoBoard = "no_board",
    NotABoard = "not_a_board",
    RecordTooLong = "record_too_long",
    RepeatedKey = "repeated_key",
    TwoBoards = "two_boards",
    UnknownOption = "unknown_option",
    WrongLength = "wrong_length",
}

impl Code {
    /// Whether a board that is refused so might be read at another size.
    pub(crate) fn may_be_of_size(self) -> bool {
        matches!(self, Self::WrongLength | Self::BadCharacter | Self::NotABoard)
    }
}
