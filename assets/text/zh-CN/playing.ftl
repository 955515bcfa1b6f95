### 每种游戏的桌面上都有的内容。

menu-title = 菜单
menu-return = 返回对局
menu-watchers = { $count } 人观战
menu-pause = 暂停
menu-step-away = 托管
menu-save = 存档，改天再玩
menu-saved = 对局已保存，随时可以继续。
menu-stop-watching = 退出观战
menu-leave = 彻底离开
menu-leave-warning = 电脑会接替你的座位，你将无法再回来。
menu-sure = 确定吗？
menu-move-warning = { $name }：{ $action }。此操作无法撤销。

## 对局暂停时

hold-paused = 已暂停
hold-paused-by = { $name }暂停了对局，计时已停止。
hold-resume = 继续
hold-away = 电脑正在替你玩。
hold-take-back = 我回来了
hold-waiting = { $news }等待期间不计时。
hold-back = { $name }回来了。
hold-choose = 选择…
hold-absent = 不等了，继续吗？
hold-vote-rule = 留下的人都同意后，电脑就会接替。
hold-votes = 已同意继续：{ $names }。需要留下的人全部同意。
hold-go-on = 让电脑接替
hold-wait = 再等等
hold-forgive = 不追究，继续玩
hold-desync = 各方的程序结果不一致
hold-desync-turn = 对局停在第 { $turn } 回合。各方正在按记录重新推演，结果一致就会继续。
hold-desync-report = 不一致之处已写入 { $path }
hold-removed = 对局已经继续
hold-removed-why = 你不在的时候，大家把你的座位交给了电脑。
chore-meeting = 正在联络其他人
chore-seeding = 正在抽签
chore-shuffling = 正在洗牌
chore-dealing = 正在发牌
chore-revealing = 正在亮牌
chore-awaiting = { $chore } · 等待{ $names }

## 结果

result-you-win = 你赢了！
result-draw = 平局
result-winners = { $names }获胜
result-keen = { $names }想再来一局。
result-seat-open = 有人离开了，空出一个座位。
result-game-changed = 房主正在准备新的一局{ $game }。
result-rematch = 再来一局
result-change = 换个游戏
result-lobby = 回到大厅
result-hide = 查看桌面
result-show = 结果
