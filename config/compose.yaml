# Two replicas behind HAProxy, on http://127.0.0.1:8080:
#
#     docker compose -f config/compose.yaml up --build
name: ninefold

x-hardened: &hardened
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped

x-replica: &replica
  <<: *hardened
  build: ..
  volumes: [/var/spool/ninefold]
  mem_limit: 512m
  # More than shutdown_delay and shutdown_timeout together.
  stop_grace_period: 30s

services:
  ninefold-1: *replica
  ninefold-2: *replica

  balancer:
    <<: *hardened
    image: docker.io/library/haproxy:lts-alpine
    volumes: ["./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro"]
    # Add TLS and authentication to haproxy.cfg before opening this to other machines.
    ports: ["127.0.0.1:${PORT:-8080}:8080"]
    # It stops first, and lets its requests finish. The default of 10 s would cut batches short.
    stop_grace_period: 30s
    depends_on:
      ninefold-1: { condition: service_healthy }
      ninefold-2: { condition: service_healthy }
