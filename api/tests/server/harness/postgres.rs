//! Databases in a PostgreSQL that the tests start themselves. The storage crate's tests use this
//! file too.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, LazyLock, Mutex};

use lectern_storage::{Database, Store, random_token};
use sea_orm::sqlx::postgres::{PgConnection, PgRow};
use sea_orm::sqlx::{self, AssertSqlSafe, Column, Connection, Row, TypeInfo};

/// Whether the suite runs on PostgreSQL.
pub fn on_postgres() -> bool {
    match std::env::var("TEST_DATABASE").as_deref() {
        Ok("postgres" | "cluster") => true,
        Ok("sqlite" | "") | Err(_) => false,
        Ok(other) => panic!("TEST_DATABASE is sqlite, postgres or cluster, not {other}"),
    }
}

struct Instance {
    port: u16,
    password: String,
    /// Ends it when this process's end of its standard input closes.
    keeper: Mutex<Child>,
}

static SHARED: LazyLock<Arc<Instance>> = LazyLock::new(Instance::start);

impl Instance {
    fn start() -> Arc<Instance> {
        // Another test may take the port before PostgreSQL does.
        (0..3).find_map(|_| Instance::try_start()).expect("PostgreSQL does not start").into()
    }

    fn try_start() -> Option<Instance> {
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let password = random_token();
        let mut command = Command::new("sh");
        command.args(["-c", include_str!("../../../../scripts/postgres"), "sh", &port.to_string()]);
        command.env("PGPASSWORD", &password).stdin(Stdio::piped()).stdout(Stdio::piped());
        // What kills the tests' whole group must leave it alive to tidy up.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut keeper = command.spawn().unwrap();
        if BufReader::new(keeper.stdout.as_mut().unwrap()).lines().next().is_none() {
            keeper.wait().unwrap();
            return None;
        }
        Some(Instance { port, password, keeper: keeper.into() })
    }

    fn url(&self, port: u16, database: &str) -> String {
        format!("postgres://lectern:{}@127.0.0.1:{port}/{database}", self.password)
    }

    fn run(&self, statement: &str) -> sqlx::Result<Vec<Vec<String>>> {
        postgres_sql(&self.url(self.port, "postgres"), statement)
    }
}

/// A database that is dropped with this value.
pub struct Postgres {
    instance: Arc<Instance>,
    name: String,
}

impl Postgres {
    /// With no tables.
    pub fn fresh() -> Postgres {
        Postgres::created("TEMPLATE template0")
    }

    /// With the tables that a first start makes, which is quicker than making them.
    pub fn migrated() -> Postgres {
        static TEMPLATE: LazyLock<Postgres> = LazyLock::new(|| {
            let template = Postgres::fresh();
            let database = Database::Url(template.url());
            block_on(async || Store::open(&database).await?.close().await).unwrap();
            template
        });
        Postgres::created(&format!("TEMPLATE {}", TEMPLATE.name))
    }

    /// With these options of `CREATE DATABASE`.
    pub fn created(options: &str) -> Postgres {
        Postgres::created_in(SHARED.clone(), options)
    }

    /// With no tables, in a PostgreSQL that no other test uses.
    pub fn apart() -> Postgres {
        Postgres::created_in(Instance::start(), "TEMPLATE template0")
    }

    /// Stops such a PostgreSQL as a crash would, or starts it again.
    pub fn set_running(&self, running: bool) {
        let mut keeper = self.instance.keeper.lock().unwrap();
        writeln!(keeper.stdin.as_mut().unwrap(), "{}", if running { "start" } else { "stop" })
            .unwrap();
        BufReader::new(keeper.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    }

    fn created_in(instance: Arc<Instance>, options: &str) -> Postgres {
        static MADE: AtomicU32 = AtomicU32::new(0);
        let name = format!("school_{}", MADE.fetch_add(1, Ordering::Relaxed));
        instance.run(&format!("CREATE DATABASE {name} {options}")).unwrap();
        Postgres { instance, name }
    }

    pub fn port(&self) -> u16 {
        self.instance.port
    }

    pub fn url(&self) -> String {
        self.url_at(self.port())
    }

    /// Through a proxy on that port.
    pub fn url_at(&self, port: u16) -> String {
        self.instance.url(port, &self.name)
    }

    /// As `Server::sql`, and never through a proxy.
    #[track_caller]
    pub fn sql(&self, statements: &str) -> Vec<Vec<String>> {
        postgres_sql(&self.url(), statements).unwrap()
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        // At worst it goes with its PostgreSQL.
        _ = self.instance.run(&format!("DROP DATABASE {} WITH (FORCE)", self.name));
    }
}

/// Values come as SQLite would show them.
pub fn postgres_sql(url: &str, statements: &str) -> sqlx::Result<Vec<Vec<String>>> {
    let cell = |row: &PgRow, at| {
        let text = row.get_unchecked::<Option<String>, _>(at).unwrap_or_default();
        match row.column(at).type_info().name() {
            "BOOL" => text.replace('t', "1").replace('f', "0"),
            _ => text,
        }
    };
    block_on(async || {
        let mut connection = PgConnection::connect(url).await?;
        let rows = sqlx::raw_sql(AssertSqlSafe(statements)).fetch_all(&mut connection).await?;
        connection.close().await?;
        Ok(rows.iter().map(|row| (0..row.len()).map(|at| cell(row, at)).collect()).collect())
    })
}

/// On a thread of its own, since the test may be in a runtime already.
pub fn block_on<T: Send>(work: impl AsyncFnOnce() -> T + Send) -> T {
    let runtime = || tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    std::thread::scope(|scope| scope.spawn(|| runtime().block_on(work())).join().unwrap())
}
