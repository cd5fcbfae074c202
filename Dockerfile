FROM python:3.13-slim

# The kernels are compiled for any processor of this kind, since the image may run on another machine.
ENV NUMBA_CACHE_DIR=/opt/kernels \
    NUMBA_CPU_NAME=generic \
    PYTHONUNBUFFERED=1

WORKDIR /tmp/source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY src src
RUN python -m venv /opt/fildefer \
    && /opt/fildefer/bin/pip install --no-cache-dir --constraint constraints.txt ".[postgres]" \
    && /opt/fildefer/bin/python -m fildefer.cli.container compile \
    && chmod -R a+rX /opt/kernels \
    && install --directory --owner=10001 --group=10001 /data

ENV PATH=/opt/fildefer/bin:$PATH
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 1889
HEALTHCHECK --interval=30s --timeout=10s --start-period=30s CMD ["python", "-m", "fildefer.cli.container", "check"]
ENTRYPOINT ["python", "-m", "fildefer.cli.container"]
