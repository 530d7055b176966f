//! A table's first records without their long values, so that its layout can be judged as usual
//! when a model's reply takes megabytes.

/// A record keeps values until it is this many times as long as one of them may be.
const VALUES_KEPT: usize = 4;
/// What stands for a long value.
const STAND_IN: &[u8] = b"long";

#[derive(Default)]
pub struct Abridged {
    pub text: Vec<u8>,
    place: Place,
    record_start: usize,
    value_start: usize,
    /// As the file has it.
    value_length: usize,
}

/// Where the last byte stands in its value. The separator is not known yet, so any will do.
#[derive(Default, Clone, Copy, PartialEq, Eq)]
enum Place {
    #[default]
    Start,
    Bare,
    Quoted,
    AfterQuote,
}

impl Abridged {
    pub fn push(&mut self, bytes: &[u8], longest_value: usize) {
        for &byte in bytes {
            let ends_record = self.place != Place::Quoted && matches!(byte, b'\n' | b'\r');
            let ends_value = ends_record || self.place != Place::Quoted && b",;\t|".contains(&byte);
            self.place = match (self.place, byte) {
                _ if ends_value => Place::Start,
                (Place::Quoted, b'"') => Place::AfterQuote,
                (Place::Quoted, _) | (Place::Start | Place::AfterQuote, b'"') => Place::Quoted,
                (Place::Start, b' ') => Place::Start,
                _ => Place::Bare,
            };
            self.value_length = if ends_value { 0 } else { self.value_length + 1 };
            let has_room = (self.value_start - self.record_start) / VALUES_KEPT <= longest_value;
            if ends_record || has_room && self.value_length <= longest_value {
                self.text.push(byte);
            } else if has_room && self.value_length == longest_value + 1 {
                self.text.splice(self.value_start.., STAND_IN.iter().copied());
            }
            if ends_value {
                self.value_start = self.text.len();
            }
            if ends_record {
                self.record_start = self.text.len();
            }
        }
    }

    /// How long the quoted value is that the text ends in, if it does.
    pub fn open_quote(&self) -> Option<usize> {
        (self.place == Place::Quoted).then_some(self.value_length)
    }

    /// For a line of which only the start was pushed.
    pub fn cut_line(&mut self, longest_value: usize) {
        self.place = Place::Bare;
        self.push(b"\n", longest_value);
    }
}
