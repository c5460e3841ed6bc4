//! A TCP proxy in front of PostgreSQL, for what a real server cannot be asked to do.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::sync::watch;
use tokio_util::task::AbortOnDropHandle;
use url::Url;

use crate::{background, loopback, until};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AtCommit {
    /// The connection dies, and the server never sees the `COMMIT`.
    CutBefore,
    /// The connection dies with the `COMMIT` on its way.
    CutDuring,
    /// The server commits, and the connection dies before the client hears so.
    CutAfter,
    /// The `COMMIT` waits for [`PostgresProxy::release`].
    HoldBefore,
    /// The server commits, and its answer waits for [`PostgresProxy::release`].
    HoldAfter,
}

#[derive(Default)]
struct State {
    down: bool,
    /// Where new connections go.
    port: u16,
    /// The fault, and how many more commits meet it.
    at_commit: Option<(AtCommit, usize)>,
    /// Connections that began in an earlier epoch are cut, or fall silent.
    cut_epoch: u64,
    silent_epoch: u64,
    rollback_delay: Option<Duration>,
    /// The text, and whether it is to happen only once.
    silent_at: Option<(&'static str, bool)>,
    replacing: Option<[&'static str; 2]>,
}

#[derive(Clone)]
pub struct PostgresProxy {
    pub url: String,
    state: Arc<watch::Sender<State>>,
    holding: Arc<watch::Sender<bool>>,
    task: Arc<Mutex<Option<AbortOnDropHandle<()>>>>,
}

impl PostgresProxy {
    pub async fn start(database_url: &str) -> Self {
        let (listener, _) = loopback().await;
        let mut url = Url::parse(database_url).unwrap();
        let port = url.port().unwrap();
        url.set_port(Some(listener.local_addr().unwrap().port()))
            .unwrap();
        let proxy = Self {
            url: url.into(),
            state: Arc::default(),
            holding: Arc::default(),
            task: Arc::default(),
        };
        proxy.lead_to(port);
        let inner = Self {
            task: Arc::default(),
            ..proxy.clone()
        };
        *proxy.task.lock().unwrap() = Some(background(async move {
            while let Ok((client, _)) = listener.accept().await {
                if !inner.state.borrow().down {
                    tokio::spawn(inner.clone().carry(client));
                }
            }
        }));
        proxy
    }

    /// As a change of address does, it leaves the open connections where they are.
    pub fn lead_to(&self, port: u16) {
        self.state.send_modify(|state| state.port = port);
    }

    pub fn cut_all(&self) {
        self.state.send_modify(|state| state.cut_epoch += 1);
    }

    /// The connections that are open stay open, and pass nothing more.
    pub fn silence_all(&self) {
        self.state.send_modify(|state| state.silent_epoch += 1);
    }

    /// All connections fall silent when one sends a statement that has `text` in it.
    pub fn silence_at(&self, text: &'static str) {
        self.state
            .send_modify(|state| state.silent_at = Some((text, false)));
    }

    pub fn silence_once_at(&self, text: &'static str) {
        self.state
            .send_modify(|state| state.silent_at = Some((text, true)));
    }

    /// The server gets `new` wherever a client sends `old`. Messages state their length, so the two
    /// must be equally long.
    pub fn replace(&self, old: &'static str, new: &'static str) {
        self.state
            .send_modify(|state| state.replacing = Some([old, new]));
    }

    pub fn set_down(&self, down: bool) {
        self.state.send_modify(|state| {
            state.down = down;
            state.cut_epoch += u64::from(down);
        });
    }

    pub fn at_next_commits(&self, count: usize, fault: AtCommit) {
        self.state
            .send_modify(|state| state.at_commit = Some((fault, count)));
    }

    /// Each `ROLLBACK` reaches the server this much later.
    pub fn delay_rollbacks(&self, delay: Duration) {
        self.state
            .send_modify(|state| state.rollback_delay = Some(delay));
    }

    pub async fn await_held(&self) {
        until("a commit was held", async || *self.holding.borrow()).await;
    }

    pub fn release(&self) {
        self.holding.send_replace(false);
    }

    async fn hold(&self) {
        self.holding.send_replace(true);
        let _ = self.holding.subscribe().wait_for(|holding| !holding).await;
    }

    fn take_fault(&self) -> Option<AtCommit> {
        let mut fault = None;
        self.state.send_if_modified(|state| {
            fault = state.at_commit.map(|(fault, _)| fault);
            state.at_commit = state
                .at_commit
                .filter(|(_, left)| *left > 1)
                .map(|(fault, left)| (fault, left - 1));
            false
        });
        fault
    }

    async fn carry(self, mut client: TcpStream) -> std::io::Result<()> {
        let port = self.state.borrow().port;
        let mut server = TcpStream::connect(("127.0.0.1", port)).await?;
        client.set_nodelay(true)?;
        server.set_nodelay(true)?;
        let mut states = self.state.subscribe();
        let cut = self.state.borrow().cut_epoch;
        let silent = self.state.borrow().silent_epoch;
        // It may have gone down while this connection was being made.
        let disturbed = async {
            let changed = states
                .wait_for(|now| now.down || now.cut_epoch != cut || now.silent_epoch != silent);
            changed
                .await
                .is_ok_and(|now| !now.down && now.cut_epoch == cut)
        };
        let silenced = tokio::select! {
            // Nothing may pass once the fault has begun.
            biased;
            silenced = disturbed => silenced,
            ended = self.copy(&mut client, &mut server) => return ended,
        };
        if silenced {
            // The server hears nothing more either, until its keepalive would give up.
            let _ = tokio::io::copy(&mut client, &mut tokio::io::sink()).await;
            tokio::time::sleep(Duration::from_secs(30)).await;
        }
        Ok(())
    }

    async fn copy(&self, client: &mut TcpStream, server: &mut TcpStream) -> std::io::Result<()> {
        let mut up = vec![0; 16 * 1024];
        let mut down = vec![0; 16 * 1024];
        let mut fault = None;
        loop {
            tokio::select! {
                read = client.read(&mut up) => {
                    let bytes = &mut up[..read?];
                    let replacing = self.state.borrow().replacing;
                    if let Some([old, new]) = replacing.map(|texts| texts.map(str::as_bytes))
                        && let Some(start) = bytes.windows(old.len()).position(|part| part == old)
                    {
                        bytes[start..start + old.len()].copy_from_slice(new);
                    }
                    fault = bytes.ends_with(b"COMMIT\0").then(|| self.take_fault()).flatten();
                    if fault == Some(AtCommit::HoldBefore) {
                        self.hold().await;
                    }
                    let silent_at = self.state.borrow().silent_at;
                    if silent_at.is_some_and(|(text, _)| String::from_utf8_lossy(bytes).contains(text)) {
                        self.state.send_modify(|state| state.silent_at = silent_at.filter(|(_, once)| !once));
                        self.silence_all();
                        std::future::pending::<()>().await;
                    }
                    let rollback_delay = self.state.borrow().rollback_delay;
                    if let Some(delay) = rollback_delay
                        && bytes.windows(9).any(|word| word == b"ROLLBACK\0")
                    {
                        tokio::time::sleep(delay).await;
                    }
                    if bytes.is_empty() || fault == Some(AtCommit::CutBefore) {
                        return Ok(());
                    }
                    server.write_all(bytes).await?;
                    if fault == Some(AtCommit::CutDuring) {
                        return Ok(());
                    }
                }
                read = server.read(&mut down) => {
                    let bytes = &down[..read?];
                    if bytes.is_empty() || fault == Some(AtCommit::CutAfter) {
                        return Ok(());
                    }
                    if fault.take() == Some(AtCommit::HoldAfter) {
                        self.hold().await;
                    }
                    client.write_all(bytes).await?;
                }
            }
        }
    }
}
