module example.com/play

go 1.18
