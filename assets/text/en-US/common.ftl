### Words that several screens share.

language-name = English
game-pool = 8-Ball
game-mahjong = Mahjong
game-gomoku = Gomoku
level-easy = Easy
level-medium = Medium
level-hard = Hard
seat-away = { $detail } (away)
seat-bot = { $level } bot
seat-guest = Guest
seat-namesake = { $name } { $number }
list-more = { $first }, { $next }
list-end = { $first } and { $last }
file-saved = Saved as { $path }
