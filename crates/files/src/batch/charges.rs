//! What a batch is charged to the memory budget.

/// What every batch is sure of: its connection's and spool's buffers, a plain decoder, one chunk,
/// and the three pieces of its answer that may be on their way out.
pub const BATCH_BYTES: usize = 4 << 20;
/// The part of that which is the decoder's. A decoder that holds more is charged the rest.
pub const DECODER_BYTES: usize = 512 << 10;
/// A further chunk, with its answers and their text.
pub const CHUNK_BYTES: usize = 3 << 19;
/// A chunk with more text, as a model's long reply gives it, is charged for that and goes alone.
pub const LONG_TEXT_BYTES: usize = CHUNK_BYTES / 2;
/// A chunk has a reply twice, as a field and to grade. With the grader's copies and the pieces of
/// the answer, it takes this many times its text.
pub const COPIES_OF_LONG_TEXT: usize = 4;
