//! SKETCH of the rest of the public API; the real thing follows.
pub struct Player; // runs on its own thread; Drop closes the table and waits
impl Player {
    pub fn spawn(profile: Profile, autopilot: Option<Level>, on_event: impl Fn(Event) + Send + 'static) -> Self;
    pub fn send(&self, command: Command);
}
#[derive(Clone)] pub struct Profile; // the data folder; Send + Sync
impl Profile {
    pub fn open(folder: Option<&Path>) -> Result<Self, Error>;
    pub fn name(&self) -> Name;
    pub fn folder(&self) -> &Path;
    pub fn games(&self) -> Vec<Summary>;            // newest first, finished and not; reads files, so call it off the frame loop
    pub fn discard(&self, game: Hash) -> Result<(), Error>;
}
pub struct Summary { pub id: Hash, pub charter: Charter<Options>, pub seat: Option<Seat> /* mine */, pub winners: Option<Vec<Seat>> /* None: unfinished */, pub file: PathBuf }
pub struct Replay { pub charter: Charter<Options>, pub views: Vec<View> /* one for each change, all faces known */, pub winners: Option<Vec<Seat>> }
impl Replay { pub fn open(file: &Path) -> Result<Self, Error>; } // verifies, up to a few seconds: call it off the frame loop
pub enum Game { Pool, Mahjong, Gomoku }  // Game::ALL, name() -> "pool", FromStr, default_options() -> Options, Options::game()
pub enum Options { Pool(parlor_pool::Options), Mahjong(parlor_mahjong::Options), Gomoku(parlor_gomoku::Options) } // likewise Action, View, Refusal
// Error: a typed enum (error.rs) whose Display is a readable English line.
// Re-exported from parlor_player: Name, NameError, PeerId, Charter, Occupant, Plan, Place, Member, Request, Standing, SeatStanding, Hold, Absence, Offence,
// Chore, Moment (Copy, Ord), and link's Browser, Listing, Advert, Destination, Invite, Error as LinkError.
