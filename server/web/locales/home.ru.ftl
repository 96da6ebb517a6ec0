## The home page

home-start = Начать игру
home-wins = { $role ->
    [gangster] Гангстер побеждает,
   *[sheriff] Шериф побеждает,
    }
home-wins-when = { $role ->
    [gangster] когда Шерифу не выйти.
   *[sheriff] когда Гангстеру некуда бежать.
    }
home-computer-note = Шесть соперников: от Новичка до Гения
home-person-note = С другом или с любым желающим
home-local-note = По очереди на этом экране
home-waiting = { $count ->
    [one] { $count } игрок ждёт соперника
    [few] { $count } игрока ждут соперника
   *[other] { $count } игроков ждут соперника
    }
home-history = Мои партии
friends-online = Ваши подписки в сети
your-games = Ваши партии
