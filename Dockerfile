FROM debian:12-slim AS build
WORKDIR /source
COPY deploy/install-dependencies deploy/
RUN deploy/install-dependencies build
COPY . .
RUN make install DESTDIR=/staged PREFIX=/usr && strip /staged/usr/bin/evenkeel

# gcc compiles scripts, sqlite3 backs up the store, and tini reaps what a stopped compiler leaves.
FROM debian:12-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates curl gcc sqlite3 tini \
        libcsv3 libjansson4 liblua5.4-0 libmicrohttpd12 libnats3.4 libsqlite3-0 libssl3 libuv1 zlib1g \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin evenkeel \
    && install -d -o evenkeel -g evenkeel -m 700 /var/lib/evenkeel
COPY --from=build /staged/usr/bin/evenkeel /usr/bin/
COPY --from=build /staged/usr/share/doc/evenkeel /usr/share/doc/evenkeel
USER 10001
# Beyond loopback the server makes a token and prints it, unless EVENKEEL_TOKEN or EVENKEEL_PUBLIC is set.
ENV EVENKEEL_HOST=0.0.0.0 EVENKEEL_PORT=8080 EVENKEEL_DATA=/var/lib/evenkeel
VOLUME /var/lib/evenkeel
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=3s CMD curl -fsS "http://127.0.0.1:$EVENKEEL_PORT/healthz" || exit 1
ENTRYPOINT ["tini", "--", "evenkeel"]
CMD ["serve"]
