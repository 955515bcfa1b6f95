### 每种游戏的桌面上都有的内容。

menu-title = 菜单
menu-return = 返回对局
menu-start-over = 再试一次
menu-watchers = { $count } 人观战
menu-pause = 暂停
menu-paused = 菜单打开时，对局暂停。
menu-step-away = 托管
menu-save = 存档，改天再玩
menu-saved = 对局已保存，随时可以继续。
menu-stop-watching = 退出观战
menu-leave = 彻底离开
menu-leave-warning = 电脑会接替你的座位，你将无法再回来。
menu-party = 看看聚会
menu-sure = 确定吗？
menu-move-warning = { $name }：{ $action }。此操作无法撤销。

## 对局暂停时

hold-paused = 已暂停
hold-paused-by = { $name }暂停了对局，计时已停止。
hold-resume = 继续
hold-away = 电脑正在替你玩。
hold-away-timed-out = 你连续两次超时，现在由电脑替你打。
hold-timed-out = 你超时了。再超时一次，就由电脑替你打。
hold-still-here = 我还在
hold-take-back = 我回来了
hold-waiting = { $news }等待期间不计时。
hold-choose = 选择…
hold-absent = 不等了，继续吗？
hold-vote-rule = 留下的人都同意后，电脑就会接替。
hold-votes = 已同意继续：{ $names }。需要留下的人全部同意。
hold-go-on = 让电脑接替
hold-only = 只替换{ $name }
hold-waive = 大家都同意就免除罚分
hold-wait = 再等等
hold-forgive = 不追究，继续玩
hold-desync = 各方的程序结果不一致
hold-desync-turn = 对局停在第 { $turn } 回合。各方正在按记录重新推演，结果一致就会继续。
hold-desync-lasts = 重新推演之后仍不一致。{ $news }
hold-desync-report = 不一致之处已写入 { $path }
hold-removed = 对局已经继续
hold-removed-why = 你不在的时候，大家把你的座位交给了电脑。
chore-meeting = 正在联络其他人
chore-seeding = 正在抽签
chore-shuffling = 正在洗牌
chore-dealing = 正在发牌
chore-revealing = 正在亮牌
chore-awaiting = { $chore } · 等待{ $names }
log-empty = 接下来发生的事会记在这里。
log-recap = 你不在的时候
log-timed-out = 你超时了。
log-away = 暂时由电脑替{ $name }打。
log-back = { $name }回来了。
log-replaced = 电脑{ $bot }接替了{ $name }的座位。

## 结果

result-you-win = 你赢了！
result-draw = 平局
result-winners = { $names }获胜
result-review = 复盘
result-rematch = 再来一局
result-change = 换个游戏
result-lobby = 回到大厅
result-party = 回到聚会
result-hide = 查看桌面
result-show = 结果

## 玩家

level-easy = 简单
level-medium = 中等
level-hard = 困难
seat-away = { $detail }（托管中）
seat-bot = { $level }电脑
bot-lamb = 小羊
bot-chick = 小鸡
bot-snail = 蜗牛
bot-beetle = 瓢虫
bot-turtle = 乌龟
bot-owl = 猫头鹰
bot-raccoon = 浣熊
bot-dolphin = 海豚
bot-eagle = 老鹰
bot-tiger = 老虎
bot-dragon = 神龙
bot-shark = 鲨鱼
seat-guest = 客人
seat-namesake = { $name } { $number }
absence-unreachable = { $name }掉线了。
absence-overdue = { $name }没有回应。
absence-left = { $name }离开了。
absence-parted = { $name }已经另开一桌继续。
absence-disagrees = { $name }的程序算出了不同的对局。
absence-cheated = { $name }的程序{ $offence }。
offence-illegal-move = 做了违规操作：{ $reason }
offence-out-of-turn = 抢先行动
offence-forgery = 伪造了签名
offence-false-proof = 发送了虚假证明
offence-not-held = 打出了手里没有的牌
offence-lied = 谎报了暗牌
offence-false-clock = 谎报了用时
offence-two-faced = 在同一回合签署了两个不同的操作
offence-forged-log = 提供了伪造的记录

## 大厅里也用到

settings-title = 设置
lobby-leave = 离桌
lobby-ready = 准备
invite-copy = 复制邀请码
invite-address = 这张桌子的地址是 { $address }
invite-copied = 已复制，粘贴给朋友吧。
evening-rotate = 换观战的人上场

## 教程与回放

lesson-open = 玩法
lesson-title = { $game }怎么玩
lesson-next = 下一页
lesson-done = 完成
guide-learner = 你
guide-won = 你赢了！
guide-not-won = 这次没赢
guide-done = 返回主页
replay-close = 关闭回放
replay-first = 回到开头
replay-previous = 上一步
replay-play = 播放
replay-pause = 暂停
replay-next = 下一步
replay-last = 跳到结尾
replay-position = { $position } / { $last }
replay-speed = { $factor }×
replay-save = 另存一份…
