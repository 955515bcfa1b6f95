### What lies over every game's table.

menu-title = Menu
menu-return = Back to the game
menu-watchers = { $count } watching
menu-pause = Pause
menu-step-away = Step away
menu-save = Save for another day
menu-saved = The game is kept. Continue it whenever you like.
menu-stop-watching = Stop watching
menu-leave = Leave for good
menu-leave-warning = A bot takes your seat, and you cannot have it back.
menu-sure = Are you sure?
menu-move-warning = { $action }, for { $name }. This cannot be undone.

## When play stands still

hold-paused = Paused
hold-paused-by = { $name } paused the game. The clocks are stopped.
hold-resume = Resume
hold-away = A bot is playing for you.
hold-take-back = I’m back
hold-waiting = { $news } The clocks are stopped while you wait.
hold-back = { $name } is back.
hold-choose = Choose…
hold-absent = Go on without them?
hold-vote-rule = A bot takes their place once everyone who is left agrees.
hold-votes = Ready to go on: { $names }. It takes everyone who is left.
hold-go-on = Put a bot in their seat
hold-wait = Wait on
hold-forgive = Forgive it and play on
hold-desync = The programs disagree
hold-desync-turn = Play has stopped at turn { $turn }. Everyone is replaying the game from its log, and if that agrees, play goes on.
hold-desync-report = What differs is written in { $path }
hold-removed = The table went on
hold-removed-why = While you were gone, the others gave your seat to a bot.
chore-meeting = Meeting the others
chore-seeding = Drawing lots
chore-shuffling = Shuffling
chore-dealing = Dealing
chore-revealing = Turning the tiles over
chore-awaiting = { $chore } · waiting for { $names }

## The result

result-you-win = You win!
result-draw = A draw
result-winners =
    { $count ->
        [one] { $names } wins
       *[other] { $names } win
    }
result-keen =
    { $count ->
        [one] { $names } wants a rematch.
       *[other] { $names } want a rematch.
    }
result-seat-open = Someone has left, so there is a seat to fill.
result-game-changed = The host is setting up a new game of { $game }.
result-rematch = Rematch
result-change = Change the game
result-lobby = To the lobby
result-hide = See the table
result-show = Result
