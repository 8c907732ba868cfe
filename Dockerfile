FROM python:3.13-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /src
COPY . .
RUN UV_PROJECT_ENVIRONMENT=/opt/pylos uv sync --locked --no-dev --all-extras --no-editable --compile-bytecode

FROM python:3.13-slim
COPY --from=build /opt/pylos /opt/pylos
RUN useradd --system --uid 10001 --home-dir /data pylos && install -d -o pylos /data
USER pylos
WORKDIR /data
VOLUME /data
ENV PATH=/opt/pylos/bin:$PATH
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz', timeout=5)"]
CMD ["pylos", "serve", "--host", "0.0.0.0"]
