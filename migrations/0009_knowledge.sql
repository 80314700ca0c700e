CREATE TABLE `knowledge_pages` (
	`seq` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`source` text NOT NULL,
	`token` text NOT NULL,
	`document` text NOT NULL,
	`title` text NOT NULL,
	`edited_at` integer,
	`version` text NOT NULL,
	`indexed_version` text,
	`state` text NOT NULL,
	`listed_in` integer NOT NULL,
	`has_unlisted_children` integer NOT NULL,
	FOREIGN KEY (`source`) REFERENCES `knowledge_sources`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `knowledge_pages_by_token` ON `knowledge_pages` (`source`,`token`);--> statement-breakpoint
CREATE INDEX `knowledge_pages_by_state` ON `knowledge_pages` (`source`,`state`);--> statement-breakpoint
CREATE INDEX `knowledge_pages_by_listing` ON `knowledge_pages` (`source`,`listed_in`,`has_unlisted_children`);--> statement-breakpoint
CREATE TABLE `knowledge_parts` (
	`seq` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`page` integer NOT NULL,
	`passages` text NOT NULL,
	FOREIGN KEY (`page`) REFERENCES `knowledge_pages`(`seq`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `knowledge_parts_by_page` ON `knowledge_parts` (`page`);--> statement-breakpoint
CREATE TABLE `knowledge_sources` (
	`id` text PRIMARY KEY NOT NULL,
	`chat` text NOT NULL,
	`kind` text NOT NULL,
	`token` text NOT NULL,
	`space` text NOT NULL,
	`url` text NOT NULL,
	`title` text NOT NULL,
	`added_by` text NOT NULL,
	`added_at` integer NOT NULL,
	`is_access_proven` integer NOT NULL,
	`pages` integer DEFAULT 0 NOT NULL,
	`synced_at` integer,
	`sync` text NOT NULL,
	`card` text,
	`language` text NOT NULL,
	`due_at` integer,
	`fresh_until` integer,
	`is_removed` integer DEFAULT false NOT NULL
);
--> statement-breakpoint
CREATE INDEX `knowledge_sources_by_chat` ON `knowledge_sources` (`chat`);--> statement-breakpoint
CREATE INDEX `knowledge_sources_by_due` ON `knowledge_sources` (`due_at`);--> statement-breakpoint
CREATE VIRTUAL TABLE `knowledge_index` USING fts5(tokens, content='', contentless_delete=1, detail=none, tokenize='ascii');
--> statement-breakpoint
-- A search looks each term up in every segment, so segments are few.
INSERT INTO `knowledge_index` (`knowledge_index`, `rank`) VALUES ('automerge', 2);
