FROM python:3.11-slim AS build
RUN pip install --no-cache-dir "uv>=0.8"
WORKDIR /src
ENV UV_PROJECT_ENVIRONMENT=/opt/overfished UV_COMPILE_BYTECODE=1 UV_PYTHON_DOWNLOADS=never
# The libraries are a layer of their own, which a change to the code does not rebuild.
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-dev --no-cache --no-install-project
COPY . .
RUN uv sync --frozen --no-dev --no-cache --no-editable

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin overfished \
    && install -d -o overfished -g overfished -m 700 /var/lib/overfished
COPY --from=build /opt/overfished /opt/overfished
# XDG_DATA_HOME and not OVERFISHED_DATA_DIR, which a blank line in an --env-file would unset.
ENV PATH=/opt/overfished/bin:$PATH XDG_DATA_HOME=/var/lib OVERFISHED_HOST=0.0.0.0 PYTHONUNBUFFERED=1
USER 10001
WORKDIR /var/lib/overfished
VOLUME /var/lib/overfished
EXPOSE 8765
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s CMD ["python", "-c", "import http.client, os, sys; bot = http.client.HTTPConnection('127.0.0.1', int(os.environ.get('OVERFISHED_PORT') or 8765), timeout=5); bot.request('GET', '/healthz'); sys.exit(bot.getresponse().status != 200)"]
ENTRYPOINT ["overfished"]
CMD ["serve"]
