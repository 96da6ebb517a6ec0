//! The paths that can be watched. Each is read by the method that its route calls, and as the same
//! reader, so a socket is shown just what the API would show it.
//!
//! A socket is closed when its token is revoked or its player is shut out. So only a moderator's rights
//! are checked again at each reading.

use std::collections::HashMap;
use std::sync::Arc;

use catchme_protocol::{
    Class, ClassId, ClassSummary, Contact, Game, GameId, Homework, HomeworkId, HomeworkSummary,
    Lobby, Page, PlayerId, ServerMessage, Update,
};
use serde::Serialize;
use serde_json::{Value, json};

use super::Batch;
use crate::app::App;
use crate::base::changes::{Subject, digest};
use crate::base::client::Client;
use crate::base::error::{Code, Result};
use crate::base::ids::SocketId;
use crate::base::limits;
use crate::db::Window;
use crate::delivery::Frame;
use crate::features::accounts;
use crate::features::games::GameFilter;
use crate::features::tournaments::TournamentFilter;

pub enum Source {
    Game(GameId),
    LiveGamesOf(PlayerId),
    Lobby(GameId),
    OwnLobbies,
    PublicTournaments,
    TournamentsOf(PlayerId),
    Contact(PlayerId),
    Following,
    Bots,
    Search(String),
    Homework(HomeworkId),
    OwnClasses,
    Class(ClassId),
    OwnInsights,
    PupilInsights(ClassId, PlayerId),
    OpenReports,
    SiteStatus,
}

impl Source {
    pub fn parse(path: &str) -> Option<Source> {
        // Its update is shared and has the path in it, so it has only one spelling.
        if path == "/tournaments?status=current" {
            return Some(Source::PublicTournaments);
        }
        let (route, query) = path.strip_prefix('/')?.split_once('?').unwrap_or((&path[1..], ""));
        let mut pairs: Vec<_> = url::form_urlencoded::parse(query.as_bytes()).collect();
        pairs.sort();
        let query: Vec<_> = pairs.iter().map(|(name, value)| (&**name, &**value)).collect();
        let route: Vec<_> = route.split('/').collect();
        Some(match (&route[..], &query[..]) {
            (&["games", id], []) => Source::Game(id.into()),
            (["games"], &[("player", id), ("status", "live")]) => Source::LiveGamesOf(id.into()),
            (&["lobbies", id], []) => Source::Lobby(id.into()),
            (["me", "lobbies"], []) => Source::OwnLobbies,
            (["tournaments"], &[("player", id), ("status", "current")]) => {
                Source::TournamentsOf(id.into())
            }
            (&["players", id, "contact"], []) => Source::Contact(id.into()),
            (["me", "following"], []) => Source::Following,
            (["bots"], []) => Source::Bots,
            (["players"], &[("q", name)]) => Source::Search(name.to_owned()),
            (&["homework", id], []) => Source::Homework(id.into()),
            (["classes"], []) => Source::OwnClasses,
            (&["classes", id], []) => Source::Class(id.into()),
            (["me", "insights"], []) => Source::OwnInsights,
            (&["classes", id, "pupils", pupil, "insights"], []) => {
                Source::PupilInsights(id.into(), pupil.into())
            }
            (["moderation", "open-reports"], []) => Source::OpenReports,
            (["moderation", "status"], []) => Source::SiteStatus,
            _ => return None,
        })
    }

    /// What the answer depends on, whatever it turns out to show.
    pub fn subjects(&self, viewer: Option<&PlayerId>) -> Vec<Subject> {
        let own = |subject: fn(PlayerId) -> Subject| viewer.cloned().map(subject);
        let subjects = match self {
            Source::Game(id) | Source::Lobby(id) => [Some(Subject::Game(id.clone())), None],
            Source::LiveGamesOf(id) => [Some(Subject::GamesOf(id.clone())), None],
            Source::OwnLobbies => [own(Subject::LobbiesOf), None],
            // Lifting a ban lists the tournaments of its player again.
            Source::PublicTournaments => {
                [Subject::PublicTournaments, Subject::Moderation].map(Some)
            }
            Source::TournamentsOf(id) => [Some(Subject::TournamentsOf(id.clone())), None],
            Source::Contact(_) | Source::Following | Source::Search(_) => {
                [own(Subject::ContactsOf), None]
            }
            Source::Bots => [own(Subject::ContactsOf), Some(Subject::Bots)],
            Source::Homework(id) => [
                Some(Subject::Homework(id.clone())),
                viewer.map(|viewer| Subject::Pupil(id.clone(), viewer.clone())),
            ],
            Source::OwnClasses => [None, None],
            Source::Class(id) => {
                [Subject::Class, Subject::WorkIn].map(|subject| Some(subject(id.clone())))
            }
            Source::OwnInsights => [own(Subject::InsightsOf), own(Subject::GamesOf)],
            Source::PupilInsights(_, id) => {
                [Subject::InsightsOf, Subject::GamesOf].map(|subject| Some(subject(id.clone())))
            }
            Source::OpenReports | Source::SiteStatus => [Some(Subject::Moderation), None],
        };
        // All that a guest had can move to the viewer at once.
        subjects.into_iter().chain([own(Subject::Player)]).flatten().collect()
    }

    /// The least time between two readings. A tournament's summary changes with each entry, and is in
    /// the list of everybody who has entered. A class's table changes with any pupil's move in homework.
    pub fn least_ticks(&self) -> u32 {
        match self {
            Source::PublicTournaments | Source::TournamentsOf(_) => 3,
            Source::Class(_) => 2,
            _ => 0,
        }
    }
}

/// A whole answer.
pub struct Reading {
    pub frame: Frame,
    pub digest: u64,
    /// The things that it shows.
    pub subjects: Vec<Subject>,
    /// A digest of each row that can be sent by itself.
    pub rows: HashMap<PlayerId, u64>,
    /// For a teacher of a set of homework: a digest of all that is not in its rows.
    pub around_rows: Option<u64>,
}

impl Reading {
    fn new(path: &str, body: &impl Serialize, subjects: Vec<Subject>) -> Reading {
        let frame = frame(path, Update { body: Some(json!(body)), ..Update::default() });
        Reading { frame, digest: digest(body), subjects, rows: HashMap::new(), around_rows: None }
    }

    fn of_contacts(path: &str, body: &impl Serialize, contacts: &[Contact]) -> Reading {
        let subjects = contacts.iter().map(|contact| Subject::Player(contact.player.id.clone()));
        let rows = contacts.iter().map(Row::of_presence).map(|row| (row.id, row.digest)).collect();
        Reading { rows, ..Reading::new(path, body, subjects.collect()) }
    }

    /// A set can be far too large for a socket, so only its digest is sent.
    fn of_homework(path: &str, set: &Homework) -> Reading {
        let HomeworkSummary { author, class_id, is_teacher, .. } = &set.summary;
        let rows = set.pupils.iter().filter(|_| *is_teacher);
        let mut subjects = vec![Subject::Player(author.id.clone())];
        subjects.extend(class_id.clone().map(Subject::Class));
        Reading {
            frame: frame(path, Update { digest: Some(set.digest.clone()), ..Update::default() }),
            digest: digest(&set.digest),
            subjects,
            rows: rows.map(|pupil| (pupil.player.id.clone(), digest(pupil))).collect(),
            around_rows: is_teacher.then(|| digest(&set.tasks)),
        }
    }
}

/// The fields of a contact or a pupil that are sent without the rest of their list.
#[derive(Clone)]
pub struct Row {
    pub id: PlayerId,
    pub fields: Value,
    pub digest: u64,
}

impl Row {
    fn new(id: &PlayerId, fields: &impl Serialize) -> Row {
        Row { id: id.clone(), fields: json!(fields), digest: digest(fields) }
    }

    /// These fields are the same for every viewer, except for one who is kept apart from the player.
    fn of_presence(Contact { player, online, playing, game_id, .. }: &Contact) -> Row {
        let fields =
            json!({"player": player, "online": online, "playing": playing, "game_id": game_id});
        Row::new(&player.id, &fields)
    }
}

/// The `update` message. One that is too large says only that the answer has changed.
pub fn frame(path: &str, update: Update) -> Frame {
    let of =
        |update| Frame::new(&ServerMessage::Update(Update { path: path.to_owned(), ..update }));
    let frame = of(update);
    if frame.as_bytes().len() <= limits::UPDATE_BYTES { frame } else { of(Update::default()) }
}

/// A watching socket.
pub struct Reader {
    pub app: Arc<App>,
    pub socket: SocketId,
    pub client: Client,
}

impl Reader {
    pub async fn read(&self, source: &Source, path: &str, batch: &Batch) -> Result<Arc<Reading>> {
        let app = &self.app;
        let viewer = self.client.player.as_ref();
        let me = || viewer.ok_or(Code::TokenRequired);
        let window = Window::first(limits::DEFAULT_PAGE);
        let contacts = |items| {
            let page = Page { items, next: None };
            Reading::of_contacts(path, &page, &page.items)
        };
        if !matches!(source, Source::PublicTournaments) {
            app.metrics.update_readings.inc();
        }
        self.check_may_see(source).await?;
        Ok(Arc::new(match source {
            Source::Game(id) => {
                let game = app.history.game(id).await?;
                Reading::new(path, &game, shown_in_game(&game).into())
            }
            Source::LiveGamesOf(id) => {
                let (player, viewer) = (Some(id.clone()), viewer.cloned());
                let filter = GameFilter { player, viewer, live: Some(true), ..Default::default() };
                let page = app.history.list(&filter, window).await?;
                Reading::new(path, &page, page.items.iter().flat_map(shown_in_game).collect())
            }
            Source::Lobby(id) => Reading::new(path, &app.lobbies.find(id).await?, Vec::new()),
            Source::OwnLobbies => {
                let page: Page<Lobby> = app.lobbies.list_hosted_by(me()?, window);
                Reading::new(path, &page, Vec::new())
            }
            Source::PublicTournaments => {
                let read = async || {
                    app.metrics.update_readings.inc();
                    self.read_tournaments(path, None).await.map(Arc::new)
                };
                return batch.public_tournaments.get_or_try_init(read).await.cloned();
            }
            Source::TournamentsOf(id) => self.read_tournaments(path, Some(id)).await?,
            Source::Contact(id) => {
                let contact = app.people.contact(viewer, id.clone()).await?;
                Reading::of_contacts(path, &contact, std::slice::from_ref(&contact))
            }
            Source::Following => contacts(app.people.followed_by(me()?).await?),
            Source::Bots => contacts(app.people.online_bots(viewer).await?),
            Source::Search(name) => contacts(app.people.search(&self.client, name).await?),
            Source::Homework(id) => {
                Reading::of_homework(path, &app.homework.view_with_digest(id, viewer).await?)
            }
            Source::OwnClasses => {
                let page = Page { items: app.classes.list(me()?).await?, next: None };
                Reading::new(path, &page, shown_in_classes(&page.items, me()?))
            }
            Source::Class(id) => {
                let class = app.classes.view(id, me()?).await?;
                Reading::new(path, &class, shown_in_class(&class))
            }
            Source::OwnInsights => {
                Reading::new(path, &app.insights.read(&self.client, me()?, None).await?, Vec::new())
            }
            Source::PupilInsights(id, pupil) => {
                let insights = app.classes.insights_of(id, &self.client, pupil).await?;
                Reading::new(path, &insights, vec![Subject::Class(id.clone())])
            }
            Source::OpenReports => {
                self.check_moderator().await?;
                Reading::new(path, &app.moderation.open_reports().await?, Vec::new())
            }
            Source::SiteStatus => {
                self.check_moderator().await?;
                Reading::new(path, &app.moderation.site_status().await?, Vec::new())
            }
        }))
    }

    /// The rows of those players that the reader may be sent, and [`Reading::around_rows`].
    pub async fn read_rows(
        &self,
        source: &Source,
        ids: &[PlayerId],
        batch: &Batch,
    ) -> Result<(Vec<Row>, Option<u64>)> {
        let app = &self.app;
        let viewer = self.client.player.as_ref();
        if let Source::Homework(id) = source {
            app.metrics.update_readings.inc();
            let set = app.homework.view_of_pupils(id, viewer, Some(ids)).await?;
            let rows = set.pupils.iter().map(|pupil| Row::new(&pupil.player.id, pupil));
            return Ok((rows.collect(), Some(digest(&set.tasks))));
        }
        let mut rows = Vec::new();
        for id in ids {
            let shared = batch.presences.lock().entry(id.clone()).or_default().clone();
            let read = async || {
                app.metrics.update_readings.inc();
                app.people.contact(None, id.clone()).await.map(|it| Row::of_presence(&it))
            };
            let row = shared.get_or_try_init(read).await?;
            if !app.people.has_either_blocked(viewer, id) {
                rows.push(row.clone());
            }
        }
        Ok((rows, None))
    }

    async fn read_tournaments(&self, path: &str, player: Option<&PlayerId>) -> Result<Reading> {
        let is_own = player.is_some() && player == self.client.player.as_ref();
        let filter = TournamentFilter { finished: Some(false), player: player.cloned(), is_own };
        let page = self.app.tournaments.list(filter, Window::first(limits::DEFAULT_PAGE)).await?;
        let mut subjects = Vec::new();
        for tournament in &page.items {
            subjects.push(Subject::Tournament(tournament.id.clone()));
            subjects.extend(tournament.organiser.iter().map(|it| Subject::Player(it.id.clone())));
        }
        Ok(Reading::new(path, &page, subjects))
    }

    /// Over HTTP, the guard makes this check before the route's handler is called.
    async fn check_may_see(&self, source: &Source) -> Result<()> {
        let (list, id) = match source {
            Source::Game(id) => ("games", id.as_str()),
            Source::Lobby(id) => ("lobbies", id.as_str()),
            Source::Contact(id) => ("players", id.as_str()),
            Source::Homework(id) => ("homework", id.as_str()),
            _ => return Ok(()),
        };
        self.app.class_privacy.check_id(self.client.player.as_ref(), list, id).await
    }

    async fn check_moderator(&self) -> Result<()> {
        let token = self.app.hub.token_of(self.socket).ok_or(Code::TokenRequired)?;
        if !accounts::identity(&self.app.db, token).await?.is_moderator {
            return Err(Code::NotModerator.into());
        }
        Ok(())
    }
}

fn shown_in_game(game: &Game) -> [Subject; 3] {
    [
        Subject::Player(game.players.gangster.id.clone()),
        Subject::Player(game.players.sheriff.id.clone()),
        Subject::House(game.house_id.clone()),
    ]
}

fn shown_in_classes(classes: &[ClassSummary], reader: &PlayerId) -> Vec<Subject> {
    let mut subjects = Vec::new();
    for class in classes {
        subjects.push(Subject::Class(class.id.clone()));
        let own_work =
            class.homework.iter().map(|set| Subject::Pupil(set.id.clone(), reader.clone()));
        subjects.extend(own_work);
    }
    subjects
}

fn shown_in_class(class: &Class) -> Vec<Subject> {
    let pupils = class.pupils.iter().map(|pupil| &pupil.player);
    let members =
        pupils.clone().chain(&class.teachers).map(|member| Subject::Player(member.id.clone()));
    members.chain(pupils.map(|pupil| Subject::Presence(pupil.id.clone()))).collect()
}
