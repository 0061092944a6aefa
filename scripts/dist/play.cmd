@echo off
title Obou-san Mekuri
if exist "%~dp0mekuri.exe" goto host
rem It was opened from inside the zip. The read-me says so in Japanese too.
echo Extract the whole zip first, and then open play.cmd. See README.txt.
pause
exit /b 1

:host
"%~dp0mekuri.exe" host %*
if errorlevel 1 pause
