//! What the project's other crates need. It may change in any release.

pub mod explain {
    pub use crate::classic::explain::*;
}

pub mod generate {
    pub use crate::classic::generate::*;
}

pub mod repair {
    pub use crate::classic::repair::*;
}

pub mod reply {
    pub use crate::reply::*;
}

pub mod solver {
    pub use crate::classic::solver::*;
}

pub mod pace {
    pub use crate::pace::*;
}

pub mod text {
    pub use crate::text::*;
}

pub mod general {
    pub use crate::general::*;
}
