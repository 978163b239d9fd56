//! The file after `--checkpoint`. The library makes and reads its bytes.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use divisor_game::{Budget, Checkpoint, Game, Quantity};

use crate::failure::{Failure, Result, note};
use crate::watch::busy;

/// The table waits for a slow disk once this many blocks do.
const WAITING_BLOCKS: usize = 16;

/// What is written survives the program at once, and a failure of the machine after this long.
const SYNC_INTERVAL: Duration = Duration::from_secs(5);

/// Reading and writing share one handle, which holds the lock.
type SharedFile = Arc<Mutex<File>>;

enum Order {
    Append(Vec<u8>),
    Finish,
}

pub(crate) struct CheckpointFile {
    path: PathBuf,
    checkpoint: Checkpoint,
    orders: SyncSender<Order>,
    writer: JoinHandle<io::Result<()>>,
}

impl CheckpointFile {
    /// Locks the file, or makes it. Only a checkpoint of this game is changed, and then only to remove a bad end.
    pub(crate) fn open(path: &Path, game: &Game, quantity: Quantity) -> Result<Self> {
        let name = path.display();
        let failed = |error| Failure::io(format_args!("use the checkpoint {name}"), &error);
        let file = locked_file(path).map_err(failed)?;
        let length = file.metadata().map_err(failed)?.len();
        let for_syncing = file.try_clone().map_err(failed)?;
        let file = Arc::new(Mutex::new(file));

        let (orders, received) = mpsc::sync_channel(WAITING_BLOCKS);
        let (source, sender) = (file.clone(), orders.clone());
        let read = move |range| read_range(&source, range);
        // A writer that has failed takes no more, and reports that when it is finished.
        let append = move |bytes| drop(busy::writing(|| sender.send(Order::Append(bytes))));
        let checkpoint =
            busy::reading(|| Checkpoint::open(game, quantity, read, append)).map_err(|error| {
                Failure::from(error)
                    .prefixed(&name)
                    .hint("the file was not changed; name another one with --checkpoint")
            })?;

        let sound = checkpoint.sound_bytes();
        if sound < length {
            held(&file).set_len(sound).map_err(failed)?;
            note(format_args!(
                "{name} is cut short or damaged after byte {sound}, so the values from there on are computed again"
            ));
        }
        if let Some(heap) = checkpoint.last_heap() {
            note(format_args!("{name} has the values up to n = {heap}"));
        }
        let own_name = name.to_string();
        let write = move || {
            write_blocks(&file, received).inspect_err(|error| {
                note(format_args!(
                    "the work goes on, but no more of it is saved in {own_name}: {error}"
                ));
            })
        };
        let writer = thread::Builder::new().spawn(write).map_err(failed)?;
        let sync = move || keep_synced(&for_syncing);
        thread::Builder::new().spawn(sync).map_err(failed)?;
        Ok(Self {
            path: path.into(),
            checkpoint,
            orders,
            writer,
        })
    }

    pub(crate) fn added_to(&self, budget: Budget) -> Budget {
        self.checkpoint.added_to(budget)
    }

    /// Waits until all is written, and adds what came of that to the command's result.
    pub(crate) fn finish<T>(self, result: Result<T>) -> Result<T> {
        let written = busy::writing(|| {
            let _ = self.orders.send(Order::Finish);
            self.writer.join().expect("writing does not panic")
        });
        let name = self.path.display();
        match (result, written, self.checkpoint.last_heap()) {
            (Ok(_), Err(error), _) => Err(Failure::io(format_args!("write {name}"), &error)),
            (Err(failure), Ok(()), Some(heap)) if failure.is_past_limit() => {
                Err(failure.hint(format!(
                    "{name} has the values up to n = {heap}, and the next run goes on from there"
                )))
            }
            (result, _, _) => result,
        }
    }
}

fn locked_file(path: &Path) -> io::Result<File> {
    if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    let file = File::options()
        .read(true)
        .write(true)
        .create(true)
        .truncate(false)
        .open(path)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(io::Error::other("it is in use by another run")),
        Err(TryLockError::Error(error)) => Err(error),
    }
}

fn held(file: &SharedFile) -> MutexGuard<'_, File> {
    file.lock().unwrap_or_else(PoisonError::into_inner)
}

fn read_range(file: &SharedFile, range: Range<u64>) -> io::Result<Vec<u8>> {
    let mut file = held(file);
    file.seek(SeekFrom::Start(range.start))?;
    let length = range.end - range.start;
    let mut bytes = Vec::with_capacity(length as usize);
    (&*file).take(length).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Each block is written as it comes, so no way of stopping has to save anything.
fn write_blocks(file: &SharedFile, orders: Receiver<Order>) -> io::Result<()> {
    while let Ok(Order::Append(bytes)) = orders.recv() {
        let mut file = held(file);
        file.seek(SeekFrom::End(0))?;
        file.write_all(&bytes)?;
    }
    Ok(())
}

fn keep_synced(file: &File) {
    loop {
        thread::sleep(SYNC_INTERVAL);
        // Where this fails, the system still writes the file out in its own time.
        let _ = file.sync_data();
    }
}
