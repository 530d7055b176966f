//! `ninefold health`, so that a container's health check needs no other program.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpStream};
use std::time::Duration;

use clap::Args;

use super::{CommandResult, ConfigFlag, Verdict};
use crate::config;

const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Args)]
pub struct Health {
    /// The address that the server was given [default: 127.0.0.1:8080]
    #[arg(long, value_name = "ADDR")]
    listen: Option<String>,
    #[command(flatten)]
    file: ConfigFlag,
}

impl Health {
    pub fn run(self) -> CommandResult {
        let settings = self.file.load(vec![("listen", self.listen)])?;
        let mut address = config::resolve("listen", &settings.listen)?;
        if address.ip().is_unspecified() {
            let (v4, v6) = (Ipv4Addr::LOCALHOST.into(), Ipv6Addr::LOCALHOST.into());
            address.set_ip(if address.is_ipv4() { v4 } else { v6 });
        }
        let reply = status_line(address).unwrap_or_else(|error| error.to_string());
        writeln!(io::stdout(), "{address}: {}", reply.trim_end().escape_debug())?;
        Ok(Verdict::well_if(reply.starts_with("HTTP/1.1 200")))
    }
}

fn status_line(address: SocketAddr) -> io::Result<String> {
    let mut stream = TcpStream::connect_timeout(&address, PATIENCE)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.write_all(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")?;
    let mut line = String::new();
    BufReader::new(stream).read_line(&mut line)?;
    Ok(line)
}
