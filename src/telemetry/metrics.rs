//! The Prometheus metrics. Every label comes from a fixed set of our own.

use std::sync::OnceLock;
use std::time::Duration;

use ninefold_files::Totals;
use prometheus::core::Collector;
use prometheus::{
    Histogram, HistogramOpts, HistogramVec, IntCounter, IntCounterVec, IntGauge, Opts, Registry,
    Result, TextEncoder,
};

const BUCKETS: [f64; 16] = [
    0.00005, 0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1.0, 2.5, 10.0,
    60.0, 300.0,
];

/// Every series starts at zero, since an alert on a rise misses the first value of a new one.
const REJECTIONS: &str = "body_stalled body_too_large body_too_slow memory_full \
    needs_too_much_memory queue_full reader_stalled shutting_down slow_headers spool_full \
    too_many_batches too_many_distinct_rows unpacked_too_large";

pub struct Metrics {
    registry: Registry,
    requests: IntCounterVec,
    times: [HistogramVec; 3],
    /// For each status, looked up once.
    puzzles: [(&'static str, IntCounter); 6],
    rejections: IntCounterVec,
    pub wrong_solutions: IntCounter,
    failed_checks: IntCounter,
}

/// One route's series, looked up once.
pub struct RouteMetrics {
    pub route: &'static str,
    requests: IntCounterVec,
    successes: IntCounter,
    /// `None` for a route that is not timed.
    all_times: Option<[HistogramVec; 3]>,
    /// Made at the route's first request, since they are most of the series.
    times: OnceLock<[Histogram; 3]>,
}

impl Metrics {
    pub fn new(backend: &str) -> Result<Self> {
        let registry = Registry::new();
        let info = Opts::new("ninefold_build_info", "The version and the back end in use.")
            .const_label("version", env!("CARGO_PKG_VERSION"))
            .const_label("backend", backend);
        register(&registry, IntGauge::with_opts(info)?)?.set(1);
        #[cfg(target_os = "linux")]
        registry.register(Box::new(prometheus::process_collector::ProcessCollector::for_self()))?;

        let counters = |name: &str, help: &str, labels: &[&str]| {
            let options = Opts::new(format!("ninefold_{name}_total"), help);
            register(&registry, IntCounterVec::new(options, labels)?)
        };
        let counter =
            |name, help| counters(name, help, &[])?.get_metric_with_label_values(&[""; 0]);
        let histogram = |name: &str, help: &str| {
            let options = HistogramOpts::new(format!("ninefold_{name}_duration_seconds"), help);
            register(&registry, HistogramVec::new(options.buckets(BUCKETS.to_vec()), &["route"])?)
        };
        let puzzles = counters("puzzles", "Puzzles answered.", &["status"])?;
        let statuses = Totals::default().by_status().map(|(status, _)| status);
        let rejections =
            counters("rejections", "Requests and connections refused at a limit.", &["reason"])?;
        REJECTIONS.split(' ').for_each(|reason| drop(rejections.with_label_values(&[reason])));
        Ok(Self {
            requests: counters(
                "requests",
                "Requests that have ended.",
                &["route", "status", "outcome"],
            )?,
            times: [
                histogram("request", "Time to the last byte.")?,
                histogram("queue", "Time waiting for workers.")?,
                histogram("solve", "Time on workers.")?,
            ],
            puzzles: statuses.map(|status| (status, puzzles.with_label_values(&[status]))),
            rejections,
            wrong_solutions: counter("wrong_solutions", "Wrong solutions in files.")?,
            failed_checks: counter("failed_checks", "Solutions that were withheld.")?,
            registry,
        })
    }

    pub fn route(&self, route: &'static str, is_timed: bool) -> RouteMetrics {
        self.requests.with_label_values(&[route, "500", "failed"]);
        if route == "/batch" {
            self.requests.with_label_values(&[route, "200", "failed"]);
        }
        RouteMetrics {
            route,
            requests: self.requests.clone(),
            successes: self.requests.with_label_values(&[route, "200", "complete"]),
            all_times: is_timed.then(|| self.times.clone()),
            times: OnceLock::new(),
        }
    }

    pub fn count_puzzles(&self, status: &'static str, count: u64) {
        if let Some((_, counter)) = self.puzzles.iter().find(|(name, _)| *name == status) {
            counter.inc_by(count);
        }
    }

    pub fn count_rejection(&self, reason: &'static str) {
        self.rejections.with_label_values(&[reason]).inc();
    }

    /// Takes the solver's own count, and logs any rise.
    pub fn note_failed_checks(&self, total: u64) {
        let count = total.saturating_sub(self.failed_checks.get());
        if count > 0 {
            self.failed_checks.inc_by(count);
            tracing::error!(count, "the solver withheld solutions that failed its last check");
        }
    }

    /// Everything, in Prometheus's text format, with each gauge's name, help and present level.
    pub fn render(&self, gauges: &[(&str, &str, usize)]) -> Result<String> {
        let mut families = self.registry.gather();
        for &(name, help, level) in gauges {
            let gauge = IntGauge::new(name, help)?;
            gauge.set(level as i64);
            families.extend(gauge.collect());
        }
        TextEncoder::new().encode_to_string(&families)
    }
}

impl RouteMetrics {
    /// `times` are the whole request's, that of waiting for workers, and that on them.
    pub fn observe(&self, status: u16, outcome: &'static str, times: [Duration; 3]) {
        if (status, outcome) == (200, "complete") {
            self.successes.inc();
        } else {
            self.requests.with_label_values(&[self.route, &status.to_string(), outcome]).inc();
        }
        let Some(all) = &self.all_times else { return };
        let own = |all: &HistogramVec| all.with_label_values(&[self.route]);
        let [total, queue, solve] = self.times.get_or_init(|| all.each_ref().map(own));
        let [lasted, waited, worked] = times.map(|time| time.as_secs_f64());
        total.observe(lasted);
        if worked > 0.0 {
            queue.observe(waited);
            solve.observe(worked);
        }
    }
}

fn register<C: Collector + Clone + 'static>(registry: &Registry, metric: C) -> Result<C> {
    registry.register(Box::new(metric.clone())).map(|()| metric)
}

#[test]
fn a_failed_check_is_counted_and_logged_once() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let log = tracing_subscriber::fmt().with_writer(file.reopen().unwrap()).finish();
    let metrics = Metrics::new("portable").unwrap();
    tracing::subscriber::with_default(log, || {
        [0, 2, 2].into_iter().for_each(|total| metrics.note_failed_checks(total));
    });
    assert_eq!(metrics.failed_checks.get(), 2);
    assert_eq!(std::fs::read_to_string(file).unwrap().matches("ERROR").count(), 1);
}
