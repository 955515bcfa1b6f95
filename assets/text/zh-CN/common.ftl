### 多个界面共用的词。

language-name = 简体中文
game-pool = 八球
game-mahjong = 麻将
game-gomoku = 五子棋
level-easy = 简单
level-medium = 中等
level-hard = 困难
seat-away = { $detail }（托管中）
seat-bot = { $level }电脑
seat-guest = 客人
seat-namesake = { $name } { $number }
list-more = { $first }、{ $next }
list-end = { $first }和{ $last }
file-saved = 已保存到 { $path }
