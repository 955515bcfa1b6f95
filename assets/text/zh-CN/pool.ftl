### 台球。$ball 是球的名称，如“3号球”或“红球”。

pool-title = 台球
pool-blurb = 八球、九球、中式八球、斯诺克等，加塞真实。

## 选项

pool-option-game = 玩法
pool-game-8-ball = 八球
pool-game-9-ball = 九球
pool-game-10-ball = 十球
pool-game-heyball = 中式八球
pool-game-snooker = 斯诺克
pool-game-six-red = 六红球
pool-option-table = 球台
pool-nine-foot = 九尺台
pool-seven-foot = 七尺台
pool-option-cloth = 台呢
pool-cloth-slow = 慢
pool-cloth-standard = 标准
pool-cloth-fast = 快
pool-tight-pockets = 窄袋口
pool-miscues = 加塞过多会滑杆
pool-lag = 比球争开球权
pool-winner-breaks = 胜方开球
pool-strict-miss = 解球不中判无意识救球
pool-uneven-race = 让局
pool-option-second-race = 第二方获胜局数
pool-second-race-shorter = 减少第二方局数
pool-second-race-longer = 增加第二方局数
pool-option-frames = 获胜局数
pool-option-format = 赛制
pool-practice = 练习
pool-singles = 单打
pool-doubles = 双打
pool-team = { $number } 队
pool-option-rules = 规则
pool-rules-casual = 休闲
pool-rules-eight = 黑八定袋
pool-rules-wpa = WPA
pool-rules-casual-summary = 不用指球定袋，击球后也不必碰库。
pool-rules-eight-summary = 同休闲规则，但黑八必须进指定的袋。
pool-rules-wpa-summary = 每杆都要指球定袋，且须有球碰库或落袋。
pool-option-race = 获胜局数
pool-race-longer = 增加局数
pool-race-shorter = 减少局数
pool-race = 抢 { $racks }
pool-option-clock = 每杆限时
pool-clock-off = 不限
pool-seconds = { $seconds } 秒
pool-clock = 每杆 { $seconds } 秒
pool-option-guide = { $seat } 号位的辅助线
pool-guide-none = 无
pool-guide-short = 短
pool-guide-full = 完整

## 球员

pool-open-table = 未分球
pool-solids = 全色球
pool-stripes = 花色球
pool-fouls = 连续犯规 { $fouls } 次
pool-snookers-needed = 需做 { $snookers } 杆斯诺克
pool-break = 单杆 { $points }
pool-remaining = 剩余分
pool-points-left = 剩 { $points } 分
pool-best-break = { $name }单杆最高 { $points } 分
pool-ball = { $number }号球
pool-ball-by-value =
    { $value ->
        [0] 母球
        [1] 红球
        [2] 黄球
        [3] 绿球
        [4] 棕球
        [5] 蓝球
        [6] 粉球
       *[7] 黑球
    }
pool-partner = 搭档{ $name }
pool-has-no-guide = 无辅助线
pool-has-short-guide = 短辅助线
pool-has-full-guide = 完整辅助线

## 轮到谁

pool-your-break = 该你开球。
pool-your-shot = 该你击球。
pool-your-hand = 自由球：把母球拖到任意位置。
pool-your-kitchen = 线后自由球。
pool-their-break = { $name }开球。
pool-their-shot = 轮到{ $name }击球。
pool-their-hand = { $name }可以摆放母球。
pool-their-choice = { $name }正在选择。
pool-their-call = { $name }指定{ $ball }。
pool-their-safety = { $name }声明安全球。
pool-your-d = 手中球：把母球放在 D 区内。
pool-your-lag = { $name }比球：碰到对面库边，再尽量停在近端库边前。
pool-their-lag = { $name }比球。
pool-their-push-out = { $name }声明推杆。
pool-two-fouls = 已连续两次犯规，再犯即输掉本局。
pool-two-misses = 再被判无意识救球即输掉本局。
pool-free-ball = 自由球：可指定任意一颗球。
pool-touching-ball = 贴球：击球时不得推动它。
pool-black-decides = 比分相同，争黑球决胜。
pool-how-to-shoot = 拖动瞄准，向后拉球杆或力度条，松手击球。
pool-how-to-shoot-by-touch = 拖动瞄准，向下拉力度条，松手击球。
pool-how-to-practise = 任何球都能拖：挪位置、拿下台，或从球槽放回。
pool-holding = 松手放下球
pool-removing = 松手把球拿下台

## 判罚

pool-potted = { $name }进球，继续击球。
pool-took-solids = { $name }打全色球。
pool-took-stripes = { $name }打花色球。
pool-missed = { $name }没有得分。
pool-not-as-called = { $name }没有打进指定的球。
pool-played-safe = { $name }打了一杆安全球。
pool-weak-break = { $name }开球无效：没有进球，碰库的球也不足四颗。
pool-eight-on-break = { $name }开球打进了黑八。
pool-foul = { $name }犯规：{ $reason }。
pool-won-rack = { $name }打进{ $ball }，赢下本局。
pool-lost-rack = { $name }输掉本局：{ $reason }。
pool-chose-table = { $name }接受现有球形。
pool-chose-hand = { $name }选择自由球。
pool-chose-break = { $name }选择自己开球。
pool-chose-their-break = { $name }让对方开球。
pool-chose-their-shot = { $name }让对方继续击球。
pool-chose-put-back = { $name }要求复位重打。
pool-pushed-out = { $name }打了一杆推杆。
pool-scored = { $name }得 { $points } 分。
pool-penalty = { $name }犯规，罚 { $points } 分：{ $reason }。
pool-miss = { $name }犯规且无意识救球，罚 { $points } 分：{ $reason }。
pool-lost-frame = { $name }连续三次未击中可见的整球。
pool-frame-to = { $names }以 { $won } 比 { $lost } 赢下本局。
pool-rack-to = { $names }赢下本局。
pool-lagged = { $name }比球停在 { $millimetres } 毫米处。
pool-bad-lag = { $name }比球无效。
pool-extended = { $name }延时 { $seconds } 秒。
pool-conceded = { $name }认输本局。
pool-offered-stalemate = { $name }提议按僵局处理。
pool-accepted-stalemate = { $name }同意按僵局处理。
pool-declined-stalemate = { $name }不同意按僵局处理。
pool-resigned = { $name }认输。
pool-practice-over = 共打了 { $shots } 杆。

pool-foul-scratch = 母球落袋
pool-foul-off-table = { $ball }飞出球台
pool-foul-no-contact = 母球没有碰到任何球
pool-foul-wrong-ball = 先碰到了{ $ball }
pool-foul-head-string = 直接击打了开球线后的球
pool-foul-no-rail = 碰球后没有球落袋或碰库
pool-foul-time = 击球超时
pool-foul-weak-break = 开球没有进球，碰库的球也不足四颗
pool-foul-push = 推动了相贴的{ $ball }
pool-foul-jump = 母球跳过了其他球
pool-foul-two-at-once = 同时碰到了{ $ball }和另一颗球
pool-foul-wrong-pot = { $ball }落袋
pool-foul-snookered = 用指定的{ $ball }做成了斯诺克
pool-loss-three-fouls = 连续三次犯规
pool-loss-early = 黑八提前落袋
pool-loss-with-last = 黑八与本方最后一颗球同时落袋
pool-loss-on-foul = 黑八落袋时犯规（{ $reason }）
pool-loss-not-called = 黑八落入了未指定的袋
pool-loss-off-table = 黑八飞出球台

## 选择

pool-ask-weak-break = 开球力度不够。
pool-ask-foul-break = 开球犯规。
pool-ask-eight = 你开球打进了黑八。若继续，黑八将放回置球点。
pool-ask-eight-on-foul = 开球犯规且黑八落袋。若继续，黑八将放回置球点。
pool-ask-stalemate = 本局按僵局处理，重新开始吗？
pool-to-choose = 由{ $name }选择
pool-ask-who-plays = 下一杆由谁来打？
pool-ask-free-ball = 下一杆由谁来打？你可以打自由球。
pool-ask-lag = 你赢得了比球。
pool-choose-first-break = 我来开球
pool-choose-their-first-break = 让对方开球
pool-choose-their-shot = 让对方接着打
pool-choose-put-back = 复位，让对方重打
pool-choose-anywhere = 母球任意摆放
pool-concede-rack = 认输本局
pool-concede-frame = 认输本局
pool-choose-table = 按现有球形继续
pool-choose-hand = 线后自由球
pool-choose-break = 重新摆球，我来开
pool-choose-their-break = 让对方重新开球
pool-choose-stalemate = 同意僵局
pool-choose-play-on = 继续打
pool-offer-stalemate = 提议僵局
pool-resign = 认输
pool-end-practice = 结束练习

## 操作

pool-power = 力度
pool-speed = { $speed } m/s
pool-fine-aim = 微调
pool-spin = 加塞与杆角
pool-tip = 击点
pool-elevation = 杆角
pool-degrees = { $degrees }°
pool-centre = 中杆放平
pool-camera = 切换视角
pool-zoom = 放大
pool-help = 规则、操作与外观
pool-push-out = 推杆
pool-extend = 延时
pool-cloth-colour = 台呢颜色
pool-cloth-usual = 默认
pool-cloth-green = 绿
pool-cloth-blue = 蓝
pool-cloth-wine = 酒红
pool-cloth-grey = 灰
pool-clear-balls = 易于分辨的球
pool-controls = 操作说明
pool-calling = 指定{ $ball }
pool-call-ball = 指定球
pool-call-pocket = 换个袋
pool-call-safety = 安全球

pool-undo = 撤销
pool-rack = 摆球
pool-slow-motion = 慢动作
pool-every-path = 全部线路
pool-hint = 电脑示范
pool-shoot = 击球
pool-copy = 复制这杆
pool-copied = 球形和这一杆已复制。
pool-copied-last = 刚才那一杆已复制。
pool-clear = 清台
pool-shelf = 玩法与训练
pool-shelf-games = 玩法
pool-shelf-drills = 训练
pool-shelf-layouts = 球形
pool-play-ghost = 挑战影子对手
pool-ghost-about = 开球后获得自由球，一杆清台才算赢；失误一次，本局就归影子对手。斯诺克没有此玩法。
pool-ghost-wins = 影子对手赢下本局。
pool-ghost-score = 对影子对手：{ $score }。
pool-save-layout = 保存当前球形
pool-layouts-full = 最多保存 { $most } 个球形，请先删除一个。
pool-layout = 球形 { $number }
pool-delete-layout = 删除球形 { $number }
pool-paste = 粘贴一杆
pool-paste-here = 粘贴到这里
pool-load = 摆好
pool-not-a-shot = 这不是击球代码：代码以“pool1-”或“pool2-”开头。
pool-mistyped-shot = 击球代码有误或不完整。

## 操作说明

pool-help-aim = 瞄准
pool-help-aim-how = 在台面上点击或拖动，或按 ← →。按 N 转向你的下一颗球。
pool-help-aim-touch = 点一下要瞄准的位置，或在任意处拖动来转动球杆。
pool-help-fine = 微调
pool-help-fine-how = 用拨轮、鼠标滚轮，或按住 Shift。
pool-help-fine-touch = 滑动拨轮。屏幕较小时，画面会随之放大。
pool-help-shoot = 击球
pool-help-shoot-how = 向后拉球杆或力度条再松手，或按 ↑ ↓ 和空格。
pool-help-shoot-touch = 向下拉力度条再松手；滑回顶端可取消。
pool-help-spin = 加塞
pool-help-spin-how = 点球台旁的白球，或按 W A S D。R、F 抬高或放低球杆，X 复位。
pool-help-spin-touch = 点球台旁的白球。
pool-help-hand = 自由球
pool-help-hand-how = 直接拖动，或按 M、方向键和空格。
pool-help-hand-touch = 直接拖动，球会停在手指上方。
pool-help-call = 指球定袋
pool-help-call-how = 默认跟随瞄准。也可点击袋口，或按 B 选球、P 选袋、Y 声明安全球或推杆。
pool-help-call-touch = 默认跟随瞄准。也可点袋口，或球台旁的按钮。
pool-help-view = 视角
pool-help-view-touch = 点摄像机按钮。双指缩放或点放大镜可以放大。
pool-help-view-how = 点摄像机按钮或按 V。点放大镜或按 Z，放大所瞄准的球。

## 不允许的操作

pool-bad-race = 获胜局数须在 1 到 { $most } 之间。
pool-bad-clock = 每杆限时须在 { $least } 到 { $most } 秒之间。
pool-match-over = 比赛已经结束。
pool-not-your-turn = 还没轮到你。
pool-choice-due = 请先做出选择。
pool-not-on-offer = 现在没有这个选项。
pool-not-in-hand = 母球必须在原位击打。
pool-off-cloth = 球必须放在台面上。
pool-overlaps = 这里已经有球。
pool-past-head-string = 母球必须放在开球线后。
pool-outside-d = 母球必须放在 D 区内。
pool-no-push-out = 只有开球后的第一杆可以推杆。
pool-no-extension = 现在不能延时。
pool-call-needed = 请指定要打的球。
pool-not-your-ball = 那颗球不是你的目标球。
pool-offer-too-soon = 再打几杆才能提议僵局。
pool-practice-only = 只有练习时才能这样做。
pool-match-only = 这需要有对手。
pool-cue-ball-needed = 母球必须留在台上。
pool-nothing-to-undo = 没有可以撤销的操作。

## 玩法

pool-lesson-8-ball = 八球：开球后你打进的第一颗球，决定你打全色还是花色。打完自己的七颗，再打进黑八就赢。提前打进黑八则输。
pool-lesson-aim = 拖动瞄准：圆圈是母球碰球的位置，线是目标球的去向。拉动力度条，松手击球。打进自己的球可以接着打。
pool-lesson-spin = 击点决定母球的走位：高杆跟进，中杆定住，低杆拉回。
pool-lesson-fouls = 母球落袋、没碰到球，或先碰到别人的球，都算犯规。对手可以把母球放在任意位置。
pool-lesson-9-ball = 九球：必须先碰号码最小的球。任何球落袋都可继续，9 号球合法落袋即获胜。开球后可以推杆，再由对手选择谁打。连续三次犯规判负。
pool-lesson-10-ball = 十球与九球相近，但每杆都要指球定袋。进的不是指定的球，由对手选择谁打。10 号球最后落袋才算获胜。
pool-lesson-heyball = 中式八球用小而圆的袋口。不用指球定袋，但击球后须有球碰库或落袋。打进与先碰到的球同组的球，即确定分组。
pool-lesson-snooker = 斯诺克：先打红球得 1 分，再打彩球得 2 到 7 分，彩球进袋后放回。红球打完后，从黄球到黑球依次清台。得分高者胜。
pool-lesson-snookers = 斯诺克犯规要罚 4 到 7 分，所以要设法藏住母球。因对手犯规而被挡住时可打自由球。看得见目标球却没击中，对手可要求复位。
pool-lesson-six-red = 六红球是短局斯诺克。不得用指定的彩球做斯诺克；连续五次无意识救球后，对手可任意摆放母球。

## 第一局

pool-first-game = 跟着打第一局
pool-first-coach = 教练
pool-first-shoot = 你打全色球：1、2、3 号。球杆已替你瞄好。把力度条向下拉到一半，然后松手。
pool-first-aim = 拖动瞄准，让全色球的线路通向袋口。拨轮可以微调。
pool-first-spin = 点球台旁的白球，试试杆法：高杆跟进，低杆拉回。
pool-first-eight = 现在打进黑八就赢了，别让母球落袋。
pool-first-miss = 教练会故意打空。
pool-first-hand = 你得到自由球：把母球拖到好打的位置。
pool-first-closing = 完整的一局从开球开始，之后你打进的第一颗球决定你打全色还是花色。练习台上还有各种训练，从直球到扎杆都有。
pool-first-again = 再打一遍

## 训练

pool-grade-beginner = 入门
pool-grade-club = 进阶
pool-grade-expert = 高手
pool-grade-trick = 花式
pool-goal = { $drill }：{ $task }{ $position }
pool-goal-pot = 打进{ $ball }。
pool-goal-both = 一杆打进两颗球。
pool-goal-bank = 让{ $ball }至少吃 { $cushions } 库后落袋。
pool-goal-kick = 母球至少吃 { $cushions } 库后打进{ $ball }。
pool-goal-combination = 先碰{ $other }，传进{ $ball }。
pool-goal-jump = 抬高球杆，跳球打进{ $ball }。
pool-goal-curve = 竖起球杆，用弧线打进{ $ball }。
pool-goal-ring = 母球须停在圈内。
pool-goal-mark = 母球离标记越近，得分越高。
pool-drill-scored = 完成：{ $score } 分（满分 100）。
pool-drill-failed = 这次没有完成。
pool-drill-best = 最高 { $score } 分
pool-drill-again = 再试
pool-drill-show = 看示范
pool-drill-next = 下一题
pool-drill-named-straight = 直球
pool-drill-named-cut = 切球
pool-drill-named-side = 中袋球
pool-drill-named-stop = 定杆
pool-drill-named-follow = 高杆跟进
pool-drill-named-draw = 低杆拉回
pool-drill-named-rail = 贴库球
pool-drill-named-centre = 走到台中
pool-drill-named-up-table = 长距离走位
pool-drill-named-bank = 翻袋
pool-drill-named-kick = 勾球
pool-drill-named-combination = 传球
pool-drill-named-long = 长台定杆
pool-drill-named-power-draw = 强低杆
pool-drill-named-thin = 薄球
pool-drill-named-two-rail-kick = 两库勾球
pool-drill-named-heyball-rail = 中式底袋
pool-drill-named-black = 走位叫黑球
pool-drill-named-long-red = 长台红球
pool-drill-named-double-bank = 两库翻袋
pool-drill-named-three-rail-kick = 三库勾球
pool-drill-named-jump = 跳球
pool-drill-named-masse = 扎杆
pool-drill-named-two-at-once = 一杆双响
