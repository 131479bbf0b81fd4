FROM python:3.12-slim

WORKDIR /src
COPY . .
RUN pip install --no-cache-dir .

# With a home, where numba keeps what it compiles.
RUN useradd --create-home --uid 10001 plysight
USER 10001
WORKDIR /home/plysight

EXPOSE 8888
# ask checks that the reply is a legal move, and fails otherwise.
HEALTHCHECK --interval=10s --timeout=10s --start-period=10s \
    CMD ["plysight", "ask", "7", "--server", "127.0.0.1:8888", "--timeout", "5"]
ENTRYPOINT ["plysight"]
CMD ["serve", "--host", "0.0.0.0"]
