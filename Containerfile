# Run packaging/build first. The server is static, so the image needs no base.
FROM scratch
COPY target/packages/image/root/ /
COPY --chown=10001:10001 target/packages/image/data/ /data/

ENV PATH=/usr/bin \
    CATCHME_DB=/data/catchme.db \
    CATCHME_LISTEN=0.0.0.0:8080
USER 10001:10001
# SQLite falls back on this folder for its temporary files.
WORKDIR /data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s CMD ["/usr/bin/catchme-server", "health"]
ENTRYPOINT ["/usr/bin/catchme-server"]
