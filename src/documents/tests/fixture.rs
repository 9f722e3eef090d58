use std::fs;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::documents::{DocumentRequest, Documents, Event, Question, Save};
use crate::editor::{Operation, Tab, TabId};
use crate::formats::Hints;
use crate::job::Jobs;
use crate::model::testing::grid;
use crate::model::{Board, Item, Pos};
use crate::storage::{Folders, LastTabs};

/// One run of the documents, and all that they have said.
pub struct Run {
    pub documents: Documents,
    pub jobs: Jobs,
    pub events: Vec<Event>,
    pub home: Rc<TempDir>,
}

impl Run {
    pub fn start(home: Rc<TempDir>, last: &LastTabs) -> Self {
        let jobs = Jobs::default();
        let documents = Documents::start(&jobs, &Folders::under(home.path()), last);
        Self { documents, jobs, events: Vec::new(), home }
    }

    pub fn empty() -> Self {
        Self::start(Rc::new(TempDir::new().unwrap()), &LastTabs::default())
    }

    /// With `b.ron` open.
    pub fn editing(picture: &str) -> Self {
        let mut run = Self::empty();
        run.write("b.ron", picture).open("b.ron");
        run
    }

    /// The next run, after this one has ended unasked.
    pub fn restarted(self) -> Self {
        let home = self.home.clone();
        let last = self.documents.last_tabs().unwrap_or_default();
        drop(self);
        Self::start(home, &last)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn write(&mut self, name: &str, picture: &str) -> &mut Self {
        Board::new(grid(picture)).save(self.path(name)).unwrap();
        self
    }

    pub fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    #[track_caller]
    pub fn until(&mut self, is_so: impl Fn(&Self) -> bool) -> &mut Self {
        let limit = Instant::now() + Duration::from_secs(60);
        loop {
            self.events.extend(self.documents.update());
            if is_so(self) {
                return self;
            }
            assert!(Instant::now() < limit, "it never happened: {:?}", self.events);
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    pub fn settle(&mut self) -> &mut Self {
        self.until(|run| run.jobs.awaited().is_none())
    }

    pub fn request(&mut self, request: DocumentRequest) -> &mut Self {
        self.documents.handle(request);
        self.settle()
    }

    pub fn open(&mut self, name: &str) -> &mut Self {
        self.request(DocumentRequest::Open(self.path(name), Hints::default()))
    }

    pub fn tab(&self) -> &Tab {
        self.documents.tabs.active().unwrap()
    }

    pub fn id(&self) -> TabId {
        self.tab().id
    }

    /// Puts an Obstacle on the first row of the active tab.
    pub fn draw(&mut self, x: i32) -> &mut Self {
        let wall = Operation::SetItem { pos: Pos::new(x, 0), item: Item::Obstacle, held: true };
        self.request(DocumentRequest::Edit(self.id(), wall.into()))
    }

    pub fn save(&mut self) -> &mut Self {
        self.request(DocumentRequest::Save(Save::of(self.id())))
    }

    /// Waits for a question that offers `choice`, and takes it away unanswered.
    #[track_caller]
    pub fn question_with(&mut self, choice: &str) -> Question {
        let offers = |event: &Event| matches!(event, Event::Ask(question) if question.choices.iter().any(|(label, _)| label == choice));
        self.until(|run| run.events.iter().any(offers));
        match self.events.extract_if(.., |event| offers(event)).next() {
            Some(Event::Ask(question)) => question,
            _ => unreachable!(),
        }
    }

    #[track_caller]
    pub fn answer(&mut self, choice: &str) -> &mut Self {
        let mut choices = self.question_with(choice).choices.into_iter();
        self.request(choices.find(|(label, _)| label == choice).unwrap().1)
    }

    pub fn has_said(&self, words: &str) -> bool {
        self.events
            .iter()
            .any(|event| matches!(event, Event::Notice(notice) if notice.text.contains(words)))
    }

    #[track_caller]
    pub fn shows(&mut self, picture: &str, is_modified: bool) -> &mut Self {
        assert_eq!(
            (self.tab().grid(), self.tab().document.is_modified()),
            (&grid(picture), is_modified)
        );
        self
    }

    #[track_caller]
    pub fn has_saved(&mut self, name: &str, picture: &str) -> &mut Self {
        assert_eq!(Board::load(self.path(name)).unwrap().grid, grid(picture));
        self
    }

    pub fn titles(&self) -> Vec<String> {
        self.documents.tabs.all().iter().map(|tab| tab.document.title()).collect()
    }
}
