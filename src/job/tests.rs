use std::sync::mpsc::channel;
use std::time::{Duration, Instant};

use super::*;
use crate::error::Result;

const LONG: Duration = Duration::from_secs(60);

fn outcome<T>(job: Job<T>) -> JobOutcome<T> {
    Job::collect_by(&mut Some(job), Instant::now() + LONG).unwrap()
}

#[test]
fn a_panic_is_an_error_that_names_the_job() {
    let job = Jobs::default().spawn("Counting", || -> Result<()> { panic!("{} went wrong", 7) });
    let message = outcome(job).into_result().unwrap().unwrap_err().to_string();
    assert_eq!(message, "Counting failed by a fault in Gridlight: 7 went wrong");
}

#[test]
fn cancelling_and_dropping_each_end_the_thread() {
    for cancels in [true, false] {
        let (jobs, (alive, ended)) = (Jobs::default(), channel::<()>());
        let mut task = Task::new(&jobs);
        task.start("For ever", move || -> Result<()> {
            let _alive = alive;
            loop {
                checkpoint();
            }
        });
        if cancels {
            jobs.awaited().unwrap().cancel();
            assert!(matches!(task.collect(), Some(JobOutcome::Cancelled)));
        } else {
            drop(task);
        }
        assert_eq!(ended.recv_timeout(LONG), Err(std::sync::mpsc::RecvTimeoutError::Disconnected));
        assert!(jobs.awaited().is_none());
    }
}

#[test]
fn progress_adds_up_its_parts_and_a_last_step_is_not_cancelled() {
    let jobs = Jobs::default();
    let (arrived, has_arrived) = channel();
    let (go, may_go) = channel();
    let job = jobs.spawn("Parts", move || {
        part(0.0..0.5, || ());
        part(0.5..1.0, || {
            report(1, 2);
            forbid_cancelling();
            arrived.send(()).unwrap();
            Ok(may_go.recv().unwrap())
        })
    });
    jobs.await_job(&job);
    has_arrived.recv().unwrap();
    assert_eq!(jobs.awaited().unwrap().fraction(), 0.75);
    jobs.awaited().unwrap().cancel();
    go.send("written").unwrap();
    assert!(matches!(outcome(job), JobOutcome::Done("written")));
}

#[test]
fn an_autosave_writes_only_the_newest_value_and_tells_of_a_lasting_failure_once() {
    let (writes, written) = channel();
    let autosave = Autosave::start(&Jobs::default(), move |&value: &i32| {
        writes.send(value).unwrap();
        Vec::from_iter((value < 0).then(|| "negative".to_owned()))
    });
    for values in [[1, 2], [-1, -2], [-3, -4]] {
        for value in values {
            autosave.write_within(LONG, value);
        }
        autosave.flush();
    }
    assert!(autosave.failures().eq(["negative"]));
    autosave.write_within(LONG, 5);
    drop(autosave);
    assert!(written.iter().eq([2, -2, -4, 5]));
}
