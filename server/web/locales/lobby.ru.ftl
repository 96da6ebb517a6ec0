## The lobby

learn-link = Научиться за две минуты
setup-friend = Играть с другом
setup-friend-go = Получить ссылку
setup-computer = Играть с компьютером
setup-computer-go = Начать
setup-person = Играть с человеком
setup-anybody-go = Найти соперника
setup-more = Ещё
with-whom = С кем
with-whom-anybody = { $pupil ->
    [true] С любым в классе
   *[false] С кем угодно
    }
with-whom-friend = С другом, по ссылке
setup-challenge-go = Отправить вызов
house = Дом
any-house = Любой дом
level = Соперник: от слабого к сильному
your-role = За кого играть
your-name = Ваше имя
clock = Время каждому игроку
clock-choice = { $minutes ->
    [one] { $minutes } минута
    [few] { $minutes } минуты
   *[many] { $minutes } минут
    }
clock-length = { $minutes ->
    [0] { $seconds } с
   *[other] { $seconds ->
        [0] { $minutes } мин
       *[other] { $minutes } мин { $seconds } с
        }
    }
clock-bonus = плюс { $seconds } с за ход
clock-minutes = Минут каждому
clock-increment = Секунд за ход
days-per-move = Без часов на каждый ход даётся
audience = Кто может смотреть
audience-anybody = Все
audience-link = Только по ссылке
audience-anybody-note = Партию увидит в списках любой посетитель: и сейчас, и потом.
audience-link-note = В списках партию увидят только её игроки.
audience-reveals = Этот дом не опубликован. Так его сможет найти любой посетитель.
duel = Дуэль
rated-duel = Рейтинговая дуэль
duel-choice = Дуэль: две партии со сменой ролей
rating-wish = Рейтинг
rating-wish-maybe = На рейтинг, если можно
rating-wish-yes = Только на рейтинг
rating-wish-no = Без рейтинга
head-start-choice = Фора: начать через несколько ходов с равной позиции
head-start-note = Без форы Гангстер редко побеждает этого соперника.
pair-head-start = Согласиться на фору, если согласен соперник
opening-chosen = { $house }, после хода { $count }. Ходит { $role ->
    [gangster] Гангстер
   *[sheriff] Шериф
    }.
deal = Раздать фору
drop-opening = Начать с улицы
fresh-house-note = Дом появится, когда начнётся партия.
pairing-note = Обычно две партии в новом доме.
seeking = Ищем соперника…
wait-meanwhile = Ждать здесь не обязательно. Поиграйте пока, а когда кто-нибудь придёт, мы вас позовём.
wait-puzzles = Решать задачи
wait-journey = Пройти путешествие
wait-on = Подождать
wait-stop = Не ждать
wait-ended = Поиск соперника остановлен.
wait-no-clock = Пока вы ждёте человека, эта партия идёт без часов, чтобы её можно было доиграть потом.
wait-duel = Две партии со сменой ролей
who-waits = Ждут соперника
somebody = Кто-то
you-play = Вы: { $role }
join = Играть
lobby-gone = Уже нет
count-online = { $count ->
    [few] На сайте { $count } человека
   *[other] На сайте { $count } человек
    }
all-live-games = Все идущие партии
your-invitation = Ваше приглашение
live-games = Идут сейчас
no-live-games = Открытых партий сейчас нет. Они появятся здесь, как только начнутся.
tv-waiting = В эфире пусто. Следующая открытая партия включится сама.

## Invitations

invitation-title = { $name } приглашает вас сыграть
invitation-waiting = Ждём соперника
invitation-send = Отправьте ссылку или покажите другу код. С вами сыграет первый, кто примет приглашение. Оно действует сутки.
invitation-public = Вашу партию все видят в списке тех, кто ждёт. Можно и отправить ссылку.
invitation-link = Ссылка-приглашение
qr-code = QR-код ссылки
loopback = Эта ссылка откроется только на этом компьютере. Чтобы позвать других в вашей сети, откройте сайт по сетевому адресу компьютера, запустив сервер так:
cancel-invitation = Отменить приглашение
join-game = Принять и играть
seat-gone = Это приглашение уже принял кто-то другой. Можно посмотреть их партию.
goal = { $role ->
    [gangster] Вы Гангстер. Нажмите на подсвеченную стенку, чтобы пройти через неё. Оставьте Шерифа без стенок и не заходите к нему в комнату.
   *[sheriff] Вы Шериф. Нажмите на подсвеченную стенку, чтобы пройти через неё. Сделайте так, чтобы Гангстеру было некуда бежать, кроме как к вам.
    }
aim = { $role ->
    [gangster] Гангстер побеждает, если у Шерифа не осталось стенок.
   *[sheriff] Шериф побеждает, если у Гангстера не осталось стенок или тот сам зашёл к нему.
    }

## Challenges

challenge = Вызвать
challenge-player = Вызвать: { $name }
challenges-closed = { $name } не принимает ваши вызовы
challenge-from = { $name } вызывает вас
challenge-to = Ваш вызов игроку { $name }
challenge-between = { $name } вызывает игрока { $opponent }
challenge-waiting = Ждём ответа: { $name }
challenge-sent-timed = Вызов отправлен, страницу можно закрыть. Часы пойдут, только когда вы оба будете за доской.
challenge-sent-slow = Вызов отправлен, страницу можно закрыть. Ответ придёт во «Входящие».
challenge-expires = Вызов действует до { $date }.
challenge-not-yours = Принять вызов может только { $name }. Если это вы, войдите. А если нет, оставайтесь посмотреть партию.
challenge-declined = { $name } отклоняет ваш вызов
challenge-expired = Ваш вызов игроку { $name } истёк
challenge-withdrawn = Ваш вызов игроку { $name } снят
challenge-gone = Этот вызов больше не действует
