//! The causes of errors.

macro_rules! codes {
    ($($code:ident = $name:literal,)*) => {
        /// Why a puzzle, a file or a request is refused. Its name is an error's `code`.
        #[doc(hidden)]
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        pub enum Code { $(#[cfg_attr(feature = "serde", serde(rename = $name))] $code),* }

        impl Code {
            pub const fn as_str(self) -> &'static str {
                match self { $(Self::$code => $name),* }
            }
        }
    };
}

codes! {
    AmbiguousBoard = "ambiguous_board",
    AmbiguousColumns = "ambiguous_columns",
    BadCell = "bad_cell",
    BadCharacter = "bad_character",
    BadColumn = "bad_column",
    BadJson = "bad_json",
    BadLink = "bad_link",
    BadMember = "bad_member",
    BadMultipart = "bad_multipart",
    BadOption = "bad_option",
    BadRule = "bad_rule",
    BadSheet = "bad_sheet",
    BoardIsNumber = "board_is_number",
    BodyCutOff = "body_cut_off",
    BodyStalled = "body_stalled",
    BodyTooLarge = "body_too_large",
    BodyTooSlow = "body_too_slow",
    BrokenCompression = "broken_compression",
    BrokenFile = "broken_file",
    BrokenJson = "broken_json",
    BrokenRecord = "broken_record",
    CannotGenerate = "cannot_generate",
    ClassicOnly = "classic_only",
    EmptyFile = "empty_file",
    Internal = "internal",
    LineEndsStripped = "line_ends_stripped",
    MemoryFull = "memory_full",
    MethodNotAllowed = "method_not_allowed",
    MissingPuzzle = "missing_puzzle",
    NeedsTooMuchMemory = "needs_too_much_memory",
    NoBoard = "no_board",
    NoFile = "no_file",
    NoPuzzles = "no_puzzles",
    NotABoard = "not_a_board",
    NotFound = "not_found",
    QueueFull = "queue_full",
    ReaderStalled = "reader_stalled",
    RecordTooLong = "record_too_long",
    RepeatedKey = "repeated_key",
    SeveralFiles = "several_files",
    SeveralSheets = "several_sheets",
    ShuttingDown = "shutting_down",
    SpoolFull = "spool_full",
    Stopped = "stopped",
    TooManyBatches = "too_many_batches",
    TooManyDistinctRows = "too_many_distinct_rows",
    TwoBoards = "two_boards",
    UnknownOption = "unknown_option",
    UnpackedTooLarge = "unpacked_too_large",
    UnsupportedEncoding = "unsupported_encoding",
    UnsupportedFile = "unsupported_file",
    WrongLength = "wrong_length",
}

impl Code {
    /// Whether a board that is refused so might be read at another size.
    pub fn may_be_of_size(self) -> bool {
        matches!(self, Self::WrongLength | Self::BadCharacter | Self::NotABoard)
    }
}

impl std::fmt::Display for Code {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(self.as_str())
    }
}
