//! The instruction sets that the solver is compiled for, and the choice among them at run time.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(test)]
mod plain;
mod portable;

use super::vector::Task;
use crate::model::{Code, ReadError};

/// Fastest first.
const NAMES: [&str; 3] = ["avx512", "avx2", "portable"];

/// An instruction set. A value proves that this CPU has it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Backend(Kind);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Kind {
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    Portable,
    #[cfg(test)]
    Plain,
}

impl Backend {
    #[cfg(test)]
    pub(super) const PLAIN: Self = Self(Kind::Plain);

    pub fn best() -> Self {
        Self::detected().next().unwrap_or(Self(Kind::Portable))
    }

    /// Those that this CPU can run, fastest first.
    #[cfg(test)]
    pub fn available() -> Vec<Self> {
        Self::detected().collect()
    }

    /// The back end of that name, or the best for `auto`.
    pub fn named(name: &str) -> Result<Self, ReadError> {
        let detail = match Self::detected().find(|it| name == "auto" || name == it.name()) {
            Some(backend) => return Ok(backend),
            None if NAMES.contains(&name) => format!(
                "this CPU cannot run the {name} back end; the best that it can run is {}",
                Self::best().name()
            ),
            None => {
                format!("there is no back end called {name:?}; choose auto, {}", NAMES.join(", "))
            }
        };
        Err(ReadError::new(Code::BadOption, detail))
    }

    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2(_) => "avx2",
            Kind::Portable => "portable",
            #[cfg(test)]
            Kind::Plain => "plain",
        }
    }

    pub(super) fn run<T: Task>(self, task: T) -> T::Output {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512(cpu) => cpu.run(task),
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2(cpu) => cpu.run(task),
            Kind::Portable => portable::run(task),
            #[cfg(test)]
            Kind::Plain => task.run::<plain::Plain>(),
        }
    }

    fn detected() -> impl Iterator<Item = Self> {
        let kinds = [
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(Kind::Avx512),
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2::detect().map(Kind::Avx2),
            Some(Kind::Portable),
        ];
        kinds.into_iter().flatten().map(Self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_available_back_end_is_found_by_its_name() {
        let available = Backend::available();
        assert_eq!(Backend::named("auto"), Ok(available[0]));
        assert_eq!(Backend::best(), available[0]);
        for name in NAMES {
            let expected = available.iter().copied().find(|backend| backend.name() == name);
            let named =
                Backend::named(name).map_err(|why| why.detail.starts_with("this CPU cannot"));
            assert_eq!(named, expected.ok_or(true));
        }
    }

    #[test]
    fn an_unknown_name_is_told_the_choices() {
        assert_eq!(
            Backend::named("sse9").unwrap_err().to_string(),
            r#"there is no back end called "sse9"; choose auto, avx512, avx2, portable"#
        );
    }
}
