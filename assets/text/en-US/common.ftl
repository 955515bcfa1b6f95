### Words that every screen shares.

level-easy = Easy
level-medium = Medium
level-hard = Hard
seat-away = Away · { $detail }
