//! `ninefold serve`.

use clap::Args;

use super::{CommandResult, PoolFlags, Verdict};
use crate::config::SettingError;
use crate::{heap, server, telemetry};

#[derive(Args)]
pub struct Serve {
    /// The address to serve on [default: 127.0.0.1:8080]
    #[arg(long, value_name = "ADDR")]
    listen: Option<String>,
    #[command(flatten)]
    pool: PoolFlags,
}

impl Serve {
    pub fn run(self) -> CommandResult {
        #[cfg(feature = "otlp")]
        #[expect(unsafe_code)]
        // SAFETY: this is the command's first step, so the process has only its main thread.
        unsafe {
            telemetry::normalize_variables();
        }
        heap::configure(3 << 20);
        let settings = self.pool.load(self.listen)?;
        let _telemetry = telemetry::start(&settings)?;
        if !settings.ignored_variables.is_empty() {
            let variables = settings.ignored_variables.join(", ");
            tracing::warn!(variables, "these variables are no settings, and are ignored");
        }
        let runtime = tokio::runtime::Builder::new_multi_thread().enable_all().build()?;
        let served = runtime.block_on(server::serve(settings));
        runtime.shutdown_background();
        served.map_err(|why| {
            if why.is::<SettingError>() { why } else { format!("can't start: {why}").into() }
        })?;
        Ok(Verdict::AllWell)
    }
}
