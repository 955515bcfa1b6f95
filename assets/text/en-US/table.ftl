### What lies over every game's table.

menu-title = Menu
menu-return = Back to the game
menu-start-over = Try again
menu-watchers = { $count } watching
menu-pause = Pause
menu-paused = The game waits while this menu is open.
menu-step-away = Step away
menu-save = Save for another day
menu-saved = The game is kept. Continue it whenever you like.
menu-stop-watching = Stop watching
menu-leave = Leave for good
menu-leave-warning = A bot takes your seat, and you cannot have it back.
menu-party = Look round the party
menu-sure = Are you sure?
menu-move-warning = { $action }, for { $name }. This cannot be undone.

## When play stands still

hold-paused = Paused
hold-paused-by = { $name } paused the game. The clocks are stopped.
hold-resume = Resume
hold-away = A bot is playing for you.
hold-away-timed-out = Your time ran out twice, so a bot is playing for you.
hold-timed-out = Your time ran out. If it does again, a bot will play for you.
hold-still-here = I’m still here
hold-take-back = I’m back
hold-waiting = { $news } The clocks are stopped while you wait.
hold-choose = Choose…
hold-absent = Go on without them?
hold-vote-rule = A bot takes their place once everyone who is left agrees.
hold-votes = Ready to go on: { $names }. It takes everyone who is left.
hold-go-on = Put a bot in their seat
hold-only = Replace only { $name }
hold-waive = Waive their penalty, if all agree
hold-wait = Wait on
hold-forgive = Forgive it and play on
hold-desync = The programs disagree
hold-desync-turn = Play has stopped at turn { $turn }. Everyone is replaying the game from its log, and if that agrees, play goes on.
hold-desync-lasts = Replaying the game has not mended it. { $news }
hold-desync-report = What differs is written in { $path }
hold-removed = The table went on
hold-removed-why = While you were gone, the others gave your seat to a bot.
chore-meeting = Meeting the others
chore-seeding = Drawing lots
chore-shuffling = Shuffling
chore-dealing = Dealing
chore-revealing = Turning the tiles over
chore-awaiting = { $chore } · waiting for { $names }
log-empty = What happens next will be listed here.
log-recap = While you were away
log-timed-out = Your time ran out.
log-away = A bot plays for { $name } for now.
log-back = { $name } is back.
log-replaced = { $bot }, a bot, has taken { $name }’s seat.

## The result

result-you-win = You win!
result-draw = A draw
result-winners =
    { $count ->
        [one] { $names } wins
       *[other] { $names } win
    }
result-review = Review
result-rematch = Rematch
result-change = Change the game
result-lobby = To the lobby
result-party = Back to the party
result-hide = See the table
result-show = Result

## Players

level-easy = Easy
level-medium = Medium
level-hard = Hard
seat-away = { $detail } (away)
seat-bot = { $level } bot
bot-lamb = Lamb
bot-chick = Chick
bot-snail = Snail
bot-beetle = Beetle
bot-turtle = Turtle
bot-owl = Owl
bot-raccoon = Raccoon
bot-dolphin = Dolphin
bot-eagle = Eagle
bot-tiger = Tiger
bot-dragon = Dragon
bot-shark = Shark
seat-guest = Guest
seat-namesake = { $name } { $number }
absence-unreachable = { $name } has lost the connection.
absence-overdue = { $name } does not answer.
absence-left = { $name } has left the table.
absence-parted = { $name } went on at a table of their own.
absence-disagrees = { $name }’s program computes a different game.
absence-cheated = { $name }’s program { $offence }.
offence-illegal-move = made an illegal move: { $reason }
offence-out-of-turn = moved out of turn
offence-forgery = forged a signature
offence-false-proof = sent a false proof
offence-not-held = played a piece that it does not hold
offence-lied = lied about its hidden pieces
offence-false-clock = misreported its clock
offence-two-faced = signed two different moves for one turn
offence-forged-log = offered a forged log

## Also shown in the lobby

settings-title = Settings
lobby-leave = Leave the table
lobby-ready = I’m ready
invite-copy = Copy invite
invite-address = This table is at { $address }
invite-copied = Copied. Paste it to a friend.
evening-rotate = Rotate the watchers in

## Lessons and replays

lesson-open = How to play
lesson-title = How to play { $game }
lesson-next = Next
lesson-done = Done
guide-learner = Learner
guide-won = You have won!
guide-not-won = Not this time
guide-done = Back to the home screen
replay-close = Close the replay
replay-first = To the start
replay-previous = Step back
replay-play = Play
replay-pause = Pause
replay-next = Step forward
replay-last = To the end
replay-position = { $position } / { $last }
replay-speed = { $factor }×
replay-save = Save a copy…
