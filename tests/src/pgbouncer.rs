//! PgBouncer with its stock settings, in front of a test's database.

use tokio::net::TcpStream;
use url::Url;

use crate::postgres_server::ServerFolder;
use crate::process::{Process, free_ports};
use crate::{required, until};

pub struct PgBouncer {
    pub url: String,
    _process: Process,
    _folder: ServerFolder,
}

impl PgBouncer {
    /// `pool_mode` is `session` or `transaction`.
    pub async fn start(database_url: &str, pool_mode: &str) -> Self {
        let mut url = Url::parse(database_url).unwrap();
        let folder = ServerFolder::create();
        let port = free_ports();
        folder.write(
            "users",
            &format!("\"{}\" \"{}\"\n", url.username(), url.password().unwrap()),
        );
        let settings = [
            "[databases]",
            &format!("* = host=127.0.0.1 port={}", url.port().unwrap()),
            "[pgbouncer]",
            "listen_addr = 127.0.0.1",
            &format!("listen_port = {port}"),
            "unix_socket_dir =",
            "auth_file = users",
            &format!("pool_mode = {pool_mode}\n"),
        ];
        folder.write("pgbouncer.ini", &settings.join("\n"));
        let mut command = folder.command(required("TEST_PGBOUNCER"));
        command.arg("pgbouncer.ini");
        let mut process = Process::spawn(command, port);
        until("PgBouncer listened", async || {
            assert!(!process.has_ended(), "{}", process.log());
            TcpStream::connect(("127.0.0.1", port)).await.is_ok()
        })
        .await;
        url.set_port(Some(port)).unwrap();
        Self {
            url: url.into(),
            _process: process,
            _folder: folder,
        }
    }
}
