"""Compose and the Kubernetes schemas accept the files in config/. Needs no engine or cluster."""

import json
import shutil
from pathlib import Path

from .harness import ROOT, Harness, expect, output, report

KINDS = ("Deployment", "Service", "HorizontalPodAutoscaler", "PodDisruptionBudget")


def check(harness: Harness) -> None:
    compose = tool("docker-compose", package="docker-compose")
    model = output([compose, "-f", ROOT / "config/compose.yaml", "config", "--format=json"])
    services = json.loads(model)["services"]
    balanced = (ROOT / "config/haproxy.cfg").read_text()
    for replica in services["balancer"]["depends_on"]:
        expect(f" {replica}:8080" in balanced, f"haproxy.cfg leaves out {replica}")
        context = Path(services[replica]["build"]["context"])
        expect((context / "Dockerfile").is_file(), f"{context} has no Dockerfile")
    hasty = [name for name, service in services.items() if "stop_grace_period" not in service]
    expect(not hasty, f"{hasty} would be killed 10 s after SIGTERM")
    report(f"Compose accepts {', '.join(services)}")

    kubectl = tool("kubectl", package="kubernetes-client")
    rendered = harness.scratch / "kubernetes.yaml"
    rendered.write_text(output([kubectl, "kustomize", ROOT / "config/kubernetes"]))
    verdicts = output(["kubernetes-validate", "--strict", rendered])
    for kind in KINDS:
        expect(f"{kind.lower()}/ninefold" in verdicts, f"no {kind} was validated:\n{verdicts}")
    report(f"the strict Kubernetes schemas accept {', '.join(KINDS)}")


def tool(name: str, package: str) -> Path:
    """The program on PATH, or else conda-forge's."""
    if found := shutil.which(name):
        return Path(found)
    prefix = ROOT / "target/tools" / package
    if not prefix.exists():
        expect(shutil.which("micromamba"), f"install {name}, or micromamba to fetch it")
        output(["micromamba", "create", "--yes", "-p", prefix, "-c", "conda-forge", package])
    return next(path for path in prefix.rglob(name) if path.is_file())
