//! A site on several machines. These need `nats-server`, so they run only with `--ignored`.

mod workers;
