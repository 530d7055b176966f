use ninefold_core::unstable::Code;

use super::makers::*;
use super::*;

#[test]
fn a_file_that_is_cut_anywhere_is_refused_as_such() {
    for (sample, file) in samples().iter().enumerate() {
        let whole = rows(file);
        for length in (16..file.len()).rev().step_by(7).chain([file.len() - 8]) {
            match decode(&file[..length], DecodeOptions::default()) {
                // An .xls ends in padding.
                Ok((read, _)) => assert!(file[0] == 0xd0 && read == whole, "{sample} at {length}"),
                Err(fault) => {
                    assert_eq!(fault.code, Code::BrokenFile, "{sample} at {length}: {fault}")
                }
            }
        }
    }
}
