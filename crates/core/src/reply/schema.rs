//! The schema of a board in a request.

use serde_json::json;
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

/// The schema of a board in a request, where many forms are read.
pub struct BoardInput;

impl PartialSchema for BoardInput {
    fn schema() -> RefOr<Schema> {
        let cell = json!({"anyOf": [{"type": "integer"}, {"type": "string"}, {"type": "null"}]});
        let schema = json!({
            "description": "A string of 81 cells or of nine lines; or an array of nine row strings, \
                of nine arrays of nine cells, or of 81 cells. A blank is one of `.0_-xX*` or a \
                space, and in an array also `-1`, `null` or `\"\"`.",
            "anyOf": [
                {"type": "string"},
                {"type": "array", "minItems": 9, "maxItems": 9, "items": {"type": "array", "items": cell}},
                {"type": "array", "minItems": 9, "maxItems": 81, "items": cell},
            ],
        });
        serde_json::from_value(schema).unwrap_or_default()
    }
}

impl ToSchema for BoardInput {}
