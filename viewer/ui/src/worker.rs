//! Threads that answer the window, and wake it when they have.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use egui::Context;

/// How long a server that failed is left in peace.
pub const RETRY: Duration = Duration::from_secs(2);

/// Answers questions one at a time, and skips all but the newest of those that wait.
pub struct Worker<Question, Answer> {
    questions: Option<Sender<Question>>,
    answers: Receiver<(Question, Answer)>,
    thread: Option<JoinHandle<()>>,
    asked: Option<Question>,
    is_busy: bool,
    /// When the last question is to be asked again.
    retry: Option<Instant>,
    window: Context,
}

impl<Question: Clone + PartialEq + Send + 'static, Answer: Send + 'static> Worker<Question, Answer> {
    pub fn new(window: &Context, mut answer: impl FnMut(&Question) -> Answer + Send + 'static) -> Self {
        let (questions, waiting) = mpsc::channel::<Question>();
        let (replies, answers) = mpsc::channel();
        let waker = window.clone();
        let thread = thread::spawn(move || {
            while let Ok(oldest) = waiting.recv() {
                let question = waiting.try_iter().last().unwrap_or(oldest);
                let reply = answer(&question);
                // Nobody listens once the window has moved on, and a save still has to finish.
                let _ = replies.send((question, reply));
                waker.request_repaint();
            }
        });
        Self {
            questions: Some(questions),
            answers,
            thread: Some(thread),
            asked: None,
            is_busy: false,
            retry: None,
            window: window.clone(),
        }
    }

    /// Does nothing if this is what was asked last.
    pub fn ask(&mut self, question: Question) {
        match self.retry.map(|due| due.saturating_duration_since(Instant::now())) {
            Some(Duration::ZERO) => (self.asked, self.retry) = (None, None),
            Some(wait) => self.window.request_repaint_after(wait),
            None => {}
        }
        if self.asked.as_ref() != Some(&question) {
            self.is_busy = self.questions.as_ref().is_some_and(|to| to.send(question.clone()).is_ok());
            self.asked = Some(question);
        }
    }

    /// Lets the last question be asked again.
    pub fn forget(&mut self) {
        self.asked = None;
    }

    /// Forgets it in a while, when a server may be back.
    pub fn retry_later(&mut self) {
        self.retry = Some(Instant::now() + RETRY);
    }

    /// The newest answer since the last call.
    pub fn take(&mut self) -> Option<Answer> {
        let (question, answer) = self.answers.try_iter().last()?;
        self.is_busy = self.asked.as_ref().is_some_and(|asked| *asked != question);
        Some(answer)
    }

    pub fn is_busy(&self) -> bool {
        self.is_busy
    }

    /// Waits until the last question has been dealt with.
    pub fn finish(&mut self) {
        self.questions = None;
        // A thread that panicked has said so already.
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

/// Work that reports as it goes, and is told to stop when this is dropped.
pub struct Task<News> {
    news: Receiver<News>,
    stop: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

/// The working end of a [`Task`].
pub struct Reporter<News> {
    news: Sender<News>,
    stop: Arc<AtomicBool>,
    window: Context,
}

impl<News: Send + 'static> Task<News> {
    pub fn start(window: &Context, work: impl FnOnce(&Reporter<News>) + Send + 'static) -> Self {
        let (sender, news) = mpsc::channel();
        let stop = Arc::<AtomicBool>::default();
        let reporter = Reporter { news: sender, stop: stop.clone(), window: window.clone() };
        Self { news, stop, thread: Some(thread::spawn(move || work(&reporter))) }
    }
}

impl<News> Task<News> {
    pub fn news(&self) -> Vec<News> {
        self.news.try_iter().collect()
    }

    pub fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }

    /// Stops the work, and waits for it to clear up.
    pub fn finish(&mut self) {
        self.stop();
        // A thread that panicked has said so already.
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

impl<News> Drop for Task<News> {
    fn drop(&mut self) {
        self.stop();
    }
}

impl<News> Reporter<News> {
    pub fn tell(&self, news: News) {
        if self.news.send(news).is_ok() {
            self.window.request_repaint();
        }
    }

    pub fn is_wanted(&self) -> bool {
        !self.stop.load(Ordering::Relaxed)
    }
}
