//! The package's functions, from JSON to JSON.

use ninefold_core::unstable::{
    AnalyzeRequest, Caller, Cancelled, Code, FromOptions, Given, HintRequest, Options, Question,
    RateRequest, RenderRequest, RepairRequest, ShareRequest, SolveRequest, Unhurried,
    ValidateRequest, Verdict,
};
use ninefold_core::{Grid, ReadError, Shuffle, Solver, Status, Warning, canonical, generate};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

#[derive(Deserialize)]
struct Call {
    name: String,
    /// Each as the body of a request would have it.
    boards: Vec<String>,
    options: Map<String, Value>,
}

/// `[reply, null]`, or `[null, {code, detail}]`.
pub fn answer(call: &[u8]) -> String {
    let call = serde_json::from_slice::<Call>(call);
    match call.map_err(|why| ReadError::new(Code::BadJson, why.to_string())).and_then(Call::reply) {
        Ok(reply) => format!("[{reply},null]"),
        Err(refusal) => json!([null, Warning::from(refusal)]).to_string(),
    }
}

fn text(reply: impl Serialize) -> String {
    serde_json::to_string(&reply).expect("a reply is JSON")
}

fn finished<T>(work: Result<T, Cancelled>) -> T {
    work.expect("unhurried work is never cancelled")
}

/// A row of `solveMany`.
#[derive(Serialize)]
#[serde(untagged)]
enum Row {
    Solved {
        status: Status,
        #[serde(skip_serializing_if = "Option::is_none")]
        solution: Option<Grid>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        warnings: Vec<Warning>,
    },
    Refused {
        status: &'static str,
        error: Warning,
    },
}

impl Call {
    fn reply(mut self) -> Result<String, ReadError> {
        let solver = match self.take_integer("work_limit", 1)? {
            Some(limit) => Solver::new().work_limit(limit),
            None => Solver::new(),
        };
        match &*self.name {
            "validate" => self.ask::<ValidateRequest>(solver).map(text),
            "solve" => self.ask::<SolveRequest>(solver).map(text),
            "hint" => self.ask::<HintRequest>(solver).map(text),
            "rate" => self.ask::<RateRequest>(solver).map(text),
            "repair" => self.ask::<RepairRequest>(solver).map(text),
            "analyze" => self.ask::<AnalyzeRequest>(solver).map(text),
            "share" => self.ask::<ShareRequest>(solver).map(text),
            "render" => self.ask::<RenderRequest>(solver).map(|picture| text(picture.svg)),
            "generate" => generate(&self.read()?).map(text),
            "canonical" => Ok(text(canonical(&self.read::<SolveRequest>()?.board.only_classic()?))),
            "shuffle" => {
                let shuffle = Shuffle::nth(self.take_integer("seed", 0)?.unwrap_or_default(), 0);
                Ok(text(shuffle.apply(&self.read::<SolveRequest>()?.board.only_classic()?)))
            }
            "solveMany" => self.solve_many(solver).map(text),
            name => unreachable!("index.js has no function {name}"),
        }
    }

    fn take_integer(&mut self, name: &'static str, least: u64) -> Result<Option<u64>, ReadError> {
        let mut options = Options::new(Caller::Local, &["work_limit", "seed"]);
        options.add(name, Given::Json(self.options.remove(name).unwrap_or_default()))?;
        options.integer(name, least..=u64::MAX)
    }

    fn read<Q: FromOptions>(self) -> Result<Q, ReadError> {
        let mut options = Options::of::<Q>(Caller::Local);
        options.add_members(self.options.into_iter().collect())?;
        self.boards.iter().try_for_each(|board| options.add_body(board))?;
        Q::from_options(&options)
    }

    fn ask<Q: FromOptions + Question>(self, solver: Solver) -> Result<Q::Reply, ReadError> {
        finished(solver.ask(&self.read::<Q>()?, &Unhurried))
    }

    fn solve_many(self, solver: Solver) -> Result<Vec<Row>, ReadError> {
        let mut options = Options::new(Caller::Local, &[]).with_terms();
        options.add_members(self.options.into_iter().collect())?;
        let terms = options.terms()?;
        let read = |board: &String| match board.trim() {
            "" => Err(ReadError::new(Code::NoBoard, "this row has no board")),
            _ => terms.read(board),
        };
        let puzzles = Vec::from_iter(self.boards.iter().map(read));
        let readable = Vec::from_iter(puzzles.iter().flatten());
        let mut verdicts = finished(solver.verdicts(&readable, &Unhurried)).into_iter();
        let row =
            |puzzle: Result<_, _>| match puzzle.and_then(|_| verdicts.next().expect("one each")) {
                Ok(Verdict { status, solutions, warnings }) => {
                    Row::Solved { status, solution: solutions.into_iter().next(), warnings }
                }
                Err(refusal) => Row::Refused { status: "error", error: refusal.into() },
            };
        Ok(puzzles.into_iter().map(row).collect())
    }
}
