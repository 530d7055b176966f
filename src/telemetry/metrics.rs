//! The Prometheus metrics. Every label comes from a fixed set of our own.

use std::sync::OnceLock;
use std::time::Duration;

use ninefold_files::Totals;
use prometheus::core::Collector;
use prometheus::{
    Histogram, HistogramOpts, HistogramVec, IntCounter, IntCounterVec, IntGauge, Opts, Registry,
    TextEncoder,
};

use super::Timing;

const BUCKETS: [f64; 16] = [
    0.00005, 0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1.0, 2.5, 10.0,
    60.0, 300.0,
];

/// Every series starts at zero, since an alert on a rise misses the first value of a new one.
const REJECTIONS: [&str; 12] = [
    "body_stalled",
    "body_too_large",
    "body_too_slow",
    "memory_full",
    "needs_too_much_memory",
    "queue_full",
    "reader_stalled",
    "shutting_down",
    "slow_headers",
    "spool_full",
    "too_many_batches",
    "unpacked_too_large",
];

pub struct Metrics {
    registry: Registry,
    requests: IntCounterVec,
    times: Times<HistogramVec>,
    /// For each status, looked up once.
    puzzles: Vec<(&'static str, IntCounter)>,
    rejections: IntCounterVec,
    wrong_solutions: IntCounter,
    failed_checks: IntCounter,
}

#[derive(Clone)]
struct Times<H> {
    total: H,
    queue: H,
    solve: H,
}

/// One route's series, looked up once.
pub struct RouteMetrics {
    pub route: String,
    requests: IntCounterVec,
    successes: IntCounter,
    /// `None` for a route that is not timed.
    all_times: Option<Times<HistogramVec>>,
    /// Made at the route's first request, since they are most of the series.
    times: OnceLock<Times<Histogram>>,
}

/// The gauges, read when they are asked for.
pub struct Gauges {
    pub workers: usize,
    pub busy_workers: usize,
    pub queue_depth: usize,
    pub batches: usize,
    pub connections: usize,
    pub memory_bytes: usize,
    pub spool_bytes: u64,
}

impl Metrics {
    pub fn new(backend: &str) -> prometheus::Result<Self> {
        let registry = Registry::new();
        let info = Opts::new("ninefold_build_info", "The version and the back end in use.")
            .const_label("version", env!("CARGO_PKG_VERSION"))
            .const_label("backend", backend);
        register(&registry, IntGauge::with_opts(info)?)?.set(1);
        #[cfg(target_os = "linux")]
        registry.register(Box::new(prometheus::process_collector::ProcessCollector::for_self()))?;

        let counter = |name: &str, help: &str, labels: &[&str]| {
            register(&registry, IntCounterVec::new(Opts::new(name, help), labels)?)
        };
        let histogram = |name: &str, help: &str| {
            let options = HistogramOpts::new(name, help).buckets(BUCKETS.to_vec());
            register(&registry, HistogramVec::new(options, &["route"])?)
        };
        let puzzles = counter("ninefold_puzzles_total", "Puzzles answered.", &["status"])?;
        let statuses = Totals::default().by_status().map(|(status, _)| status);
        let metrics = Self {
            requests: counter(
                "ninefold_requests_total",
                "Requests that have ended.",
                &["route", "status", "outcome"],
            )?,
            times: Times {
                total: histogram("ninefold_request_duration_seconds", "Time to the last byte.")?,
                queue: histogram("ninefold_queue_duration_seconds", "Time waiting for workers.")?,
                solve: histogram("ninefold_solve_duration_seconds", "Time on workers.")?,
            },
            puzzles: statuses.map(|status| (status, puzzles.with_label_values(&[status]))).into(),
            rejections: counter(
                "ninefold_rejections_total",
                "Requests and connections refused at a limit.",
                &["reason"],
            )?,
            wrong_solutions: register(
                &registry,
                IntCounter::new("ninefold_wrong_solutions_total", "Wrong solutions in files.")?,
            )?,
            failed_checks: register(
                &registry,
                IntCounter::new("ninefold_failed_checks_total", "Solutions that were withheld.")?,
            )?,
            registry,
        };
        for reason in REJECTIONS {
            metrics.rejections.with_label_values(&[reason]);
        }
        Ok(metrics)
    }

    pub fn route(&self, route: &str, is_timed: bool) -> RouteMetrics {
        self.requests.with_label_values(&[route, "500", "failed"]);
        if route == "/batch" {
            self.requests.with_label_values(&[route, "200", "failed"]);
        }
        RouteMetrics {
            route: route.to_owned(),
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

    pub fn count_wrong_solutions(&self, count: u64) {
        self.wrong_solutions.inc_by(count);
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

    /// Everything, in Prometheus's text format.
    pub fn render(&self, gauges: &Gauges) -> prometheus::Result<String> {
        let mut families = self.registry.gather();
        for (name, help, level) in [
            ("ninefold_workers", "Worker threads.", gauges.workers as i64),
            (
                "ninefold_busy_workers",
                "Workers that are running a job.",
                gauges.busy_workers as i64,
            ),
            ("ninefold_queue_depth", "Jobs waiting for a worker.", gauges.queue_depth as i64),
            ("ninefold_batches", "Batches in flight.", gauges.batches as i64),
            ("ninefold_connections", "Open connections.", gauges.connections as i64),
            ("ninefold_memory_bytes", "Memory reserved by batches.", gauges.memory_bytes as i64),
            ("ninefold_spool_bytes", "Bytes of uploads held.", gauges.spool_bytes as i64),
        ] {
            let gauge = IntGauge::new(name, help)?;
            gauge.set(level);
            families.extend(gauge.collect());
        }
        TextEncoder::new().encode_to_string(&families)
    }
}

impl RouteMetrics {
    pub fn observe(&self, status: u16, outcome: &'static str, timing: &Timing, total: Duration) {
        if (status, outcome) == (200, "complete") {
            self.successes.inc();
        } else {
            let status = status.to_string();
            self.requests.with_label_values(&[self.route.as_str(), &status, outcome]).inc();
        }
        let Some(all) = &self.all_times else { return };
        let own = |histograms: &HistogramVec| histograms.with_label_values(&[&self.route]);
        let times = self.times.get_or_init(|| Times {
            total: own(&all.total),
            queue: own(&all.queue),
            solve: own(&all.solve),
        });
        times.total.observe(total.as_secs_f64());
        if !timing.solve().is_zero() {
            times.queue.observe(timing.queue().as_secs_f64());
            times.solve.observe(timing.solve().as_secs_f64());
        }
    }
}

fn register<C: Collector + Clone + 'static>(
    registry: &Registry,
    metric: C,
) -> prometheus::Result<C> {
    registry.register(Box::new(metric.clone()))?;
    Ok(metric)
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
