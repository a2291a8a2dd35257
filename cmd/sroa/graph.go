package main

import (
	"context"
	"errors"
)

func graphCommand(context.Context, console, []string) error { return errors.New("no graph printer") }
