#[cfg(feature = "parquet")]
mod binary;
mod text;
