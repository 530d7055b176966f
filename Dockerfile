# The build image needs cargo and a C compiler. The runtime image needs only libgcc and a glibc
# that is no older than the build image's.
ARG BUILD_IMAGE=docker.io/library/rust:1.95-slim-bookworm
ARG RUNTIME_IMAGE=gcr.io/distroless/cc-debian12:nonroot

FROM ${BUILD_IMAGE} AS build
WORKDIR /build
ENV CARGO_PROFILE_RELEASE_STRIP=symbols

# The dependencies get a layer of their own, which a change to our code leaves cached.
COPY Cargo.toml Cargo.lock ./
COPY .cargo .cargo
COPY crates/core/Cargo.toml crates/core/
COPY crates/files/Cargo.toml crates/files/
COPY crates/js/Cargo.toml crates/js/
COPY crates/python/Cargo.toml crates/python/
RUN for crate in . crates/*; do mkdir "$crate/src" && touch "$crate/src/lib.rs"; done \
    && cargo build --release --locked --package ninefold

COPY openapi.yaml ./
COPY config/default.toml config/
COPY crates crates
COPY src src
# Copied files keep their times, so cargo would take the empty libraries above to be current.
RUN touch src/lib.rs crates/*/src/lib.rs && cargo build --release --locked --package ninefold
# Like /tmp, the spool is open to any user, since some platforms choose their own. Copying its
# parent keeps its mode.
RUN mkdir -p /out/spool/ninefold && chmod 1777 /out/spool/ninefold

FROM ${RUNTIME_IMAGE}
LABEL org.opencontainers.image.title="ninefold" \
      org.opencontainers.image.description="A fast sudoku service that proves its answers" \
      org.opencontainers.image.licenses="MIT"
COPY --from=build /build/target/release/ninefold /usr/local/bin/ninefold
# The spool is all that is ever written, so with a volume there the root can be read-only.
COPY --from=build /out/spool/ /var/spool/
# With no port in the address, it is PORT's, or else 8080.
ENV NINEFOLD_LISTEN=0.0.0.0 NINEFOLD_SPOOL_DIR=/var/spool/ninefold
USER 65532:65532
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=5s CMD ["/usr/local/bin/ninefold", "health"]
ENTRYPOINT ["/usr/local/bin/ninefold"]
CMD ["serve"]
