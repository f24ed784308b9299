import { captureChange } from "@codelens/git";
import { openChangeGraph } from "@codelens/graph";
import { createRepo } from "@codelens/testing";
import { expect, test } from "vitest";
import { expectBreaks } from "./contracts.js";

test("Python and Ruby", async () => {
  await expectBreaks({
    "lib.py": `from abc import ABC, abstractmethod
from pydantic import BaseModel, Field
«→async »def notify(user): send(user)
«async →»def total() -> int: return sum(all)
def split(text): return text, 1«→, 2»
def bounds() -> tuple[int, int«→, int»]: return found()
def either(flag):
    if flag: return 1, 2
    return 1, 2«→, 3»
@login_required
«→async »def view(request): return page
def save(user):
    «return →»store(user)
def stats(): return {"«count→total»": 1, "mean": 2}
def move(«source, target→target, source»): pass
def fetch(url, «→retries=3, »timeout=1): pass
def find(id: «str→int»): return «rows[id]→rows[id - 1]»
def annotated(id: «str→int»): return rows[id]
class Backend(ABC):
    @abstractmethod
    def read(self): ...
«→    @abstractmethod
    def close(self): ...
»class Loose:
    pass
«→    @abstractmethod
    def close(self): ...
»class Item(BaseModel):
    title: str
    «→owner: int = Field(gt=0)»
    «→note: str = ""»
class Row(BaseModel, table=True):
    title: str
    «→owner: int»
`,
    "bank.rb": `class Bank
  def self.transfer(«source, target→target, source»); end
  def self.pay(source, target)
    Bank.transfer(source, target) # BROKEN
    Bank.transfer(«source, target→target, source»)
  end
end
`,
    "use.py": `import asyncio
from lib import Backend, Item, Loose, Row, annotated, bounds, either, view, fetch, find, move, notify, save, split, stats, total
async def run(user, source, target, url, timeout):
    notify(user)  # BROKEN
    «→await »notify(user)
    asyncio.create_task(notify(user))
    await total()  # BROKEN
    a, b = split("")  # BROKEN
    a, *rest = split("")
    low, high = bounds()  # BROKEN
    save(user)
    saved = save(user)  # BROKEN
    print(saved.id)
    numbers = stats()
    numbers["mean"]
    numbers["count"]  # BROKEN
    more = stats()
    more.update(count=1)
    more["count"]
    move(source, target)  # BROKEN
    move(source=source, target=target)
    fetch(url, timeout)  # BROKEN
    fetch(url, 5)  # BROKEN
    fetch(url, None)
    fetch(url, timeout=timeout)
    find("1")  # BROKEN
    annotated("1")
    Item(title="")  # BROKEN
    Item(**user)
    Draft(title="")  # BROKEN
    Row(title="")
    a, b = either(user)  # BROKEN
    return view(user)  # BROKEN
class Draft(Item): pass
class Disk(Backend):  # BROKEN
    def read(self): return 1
class Shared(Backend):
    def read(self): return 1
class Net(Shared):
    def close(self): return 1
class Mixed(asyncio.Protocol, Backend):
    def read(self): return 1
class Free(Loose): pass
`,
  });
});

test("Go, Java, PHP and Rust", async () => {
  await expectBreaks({
    "go.mod": "module example.com/app\n",
    "store/store.go": `package store
type Store interface {
	Get(id «int→int64») string
	«→Close() error»
}
type User struct{ Name string }
type Team struct{ Name string }
func Load() «*User→(*User, error)» { panic(0) }
func Save() «error →»{ panic(0) }
func Find(id «int→int64») {}
func Show(of «*User→*Team») {}
`,
    "store/use.go": `package store
type Memory struct{}
func (m *Memory) Get(id «int→int64») string { return "" }
var _ Store = (*Memory)(nil) // BROKEN
type Wrapper struct{ Store }
var _ Store = Wrapper{}
func New() Store {
	return &Memory{} // BROKEN
}
func run(id int, user *User) error {
	a := Load() // BROKEN
	«b→b, err» := Load()
	Load()
	_ = Load().Name // BROKEN
	Save()
	Find(1)
	Find(id) // BROKEN
	Show(user) // BROKEN
	return Save() // BROKEN
}
`,
    "app/Repository.java": `package app;
import java.util.Optional;
public interface Repository {
  «Pet→Optional<Pet>» find(long id);
  void save(«Integer→String» id);
  «→void clear();»
  «→default void flush() {}»
}
`,
    "app/Pet.java": `package app;
import org.joda.time.*;
public class Pet {
  public String getName() { return ""; }
  public void setBorn(«DateTime→LocalDate» born) {}
  public void setToys(«ArrayList→Iterable»<String> toys) {}
  public «boolean→void» feed() { throw new Error(); }
  protected void onSave(«→int times») {}
}
`,
    "app/Memory.java": `package app;
import java.util.Optional;
public class Memory implements Repository, java.io.Serializable { // BROKEN
  public «Pet→Optional<Pet>» find(long id) { return null; }
  public void save(Integer id) {} // BROKEN
}
`,
    "app/Toy.java": `package app;
public record Toy(String name«→, int price») {
  Toy() { this(""«→, 0»); }
  static Toy ball = new Toy("ball"); // BROKEN
  static Toy none = new Toy();
}
`,
    "app/Cat.java": `package app;
public class Cat extends Pet {
  @Override protected void onSave() {} // BROKEN
  void run(Repository pets, Pet pet) {
    pets.find(1).getName(); // BROKEN
    pet.setBorn(new DateTime()); // BROKEN
    pet.setToys(new ArrayList<String>());
    pet.feed();
    if (pet.feed()) return; // BROKEN
  }
}
`,
    "src/Cache.php": `<?php
namespace App;
interface Cache {
  public function get(string $key«→, $default = null»);
  «→public function clear();»
}
`,
    "src/Stats.php": `<?php
namespace App;
class Stats {
  public function all() { return ['«count→total»' => 1]; }
  public function add(«string→array» $names) {}
}
`,
    "src/Files.php": `<?php
namespace App;
class Files implements Cache { // BROKEN
  public function get(string $key) {} // BROKEN
  public function run(Stats $stats) {
    $all = $stats->all();
    echo $all['count']; // BROKEN
    echo $stats->all()['count'] ?? 0;
    $stats->add('a'); // BROKEN
  }
}
`,
    "Cargo.toml": '[package]\nname = "app"\n',
    "src/lib.rs": `mod run;
pub struct Config { pub name: String, «→pub port: u16,» }
impl Config {
    pub fn new(name: String) -> Self { Self { name } } // BROKEN
}
pub trait Sink {
    fn write_line(&self);
    «→fn close_all(&self);»
    «→fn flush_all(&self) {}»
    «fn old_hook(&self) {}→»
}
pub «→async »fn sync_all() {}
pub fn pair() -> (u8, u8«→, u8») { todo!() }
pub fn greet(name: «String→&str») {}
`,
    "src/run.rs": `use crate::{greet, pair, sync_all, Config, Sink};
struct File;
impl Sink for File { // BROKEN
    fn write_line(&self) {}
    fn old_hook(&self) {} // BROKEN
}
fn run(name: String, base: Config) {
    greet(&base.name);
    greet(name); // BROKEN
    let a = Config { name }; // BROKEN
    let b = Config { name, ..base };
    let Config { name } = b; // BROKEN
    let Config { name, .. } = b;
    sync_all(); // BROKEN
    let (x, y) = pair(); // BROKEN
    let (x, ..) = pair();
}
`,
  });
});

test("C# and Kotlin", async () => {
  await expectBreaks({
    "App/IUsers.cs": `namespace App;
public interface IUsers {
  «User→Task<User>» Find(int id);
  «→void Clear();»
  «→void Flush() {}»
}
`,
    "App/User.cs": `namespace App;
public class User {
  public string Name { get; set; }
  «→public required string Email { get; set; }»
  public (int, int«→, int») Size() => default;
  public void Move(«int→Guid» to) {}
  «protected virtual void OnSave() {}→»
}
`,
    "App/Users.cs": `namespace App;
public class Users : IUsers, IDisposable { // BROKEN
  public «User→Task<User>» Find(int id) => null;
}
public class Explicit : IUsers {
  public «User→Task<User>» Find(int id) => null;
  void IUsers.Clear() {}
}
public partial class Generated : IUsers {}
public class Admin : User {
  protected override void OnSave() {} // BROKEN
  async void Run(IUsers users, User user) {
    var found = users.Find(1); // BROKEN
    Log(found.Name);
    User typed = users.Find(1); // BROKEN
    Log((«→await »users.Find(1)).Name);
    var made = new User { Name = "" }; // BROKEN
    var whole = new User { Name = ""«→, Email = ""» };
    var (width, height) = user.Size(); // BROKEN
    user.Move(1); // BROKEN
  }
}
`,
    "shop/Carts.kt": `package shop
interface Carts {
    fun find(id: «Int→String»): String
    «→fun clear()»
    «→fun flush() {}»
    «fun old() {}→»
}
`,
    "shop/Taps.java": `package shop;\npublic interface Taps { «→void onTap(int place);» }\n`,
    "shop/Pad.kt": `package shop\nclass Pad : Taps {\n«→    override fun onTap(place: Int) {}»\n}\n`,
    "shop/Screen.kt": `package shop
import android.app.Activity
class Cart
interface Listener {
    «fun cartEmptied()→»
    «→fun cartChosen(cart: Cart)»
}
interface Host {
    «→fun runOnUiThread(action: Runnable)»
}
class Screen : Activity(), Listener { // BROKEN
    override fun cartEmptied() {} // BROKEN
}
class Other : Activity(), Host
`,
    "shop/Memory.kt": `package shop
class Memory : Carts { // BROKEN
    override fun find(id: Int): String = "" // BROKEN
    override fun old() {} // BROKEN
}
class Logged(other: Carts) : Carts by other
fun run(carts: Carts) {
    carts.find(1) // BROKEN
}
`,
  });
});

test("a renamed hook that a subclass still overrides is a leftover name", async () => {
  const base = (name: string) =>
    `class Job:\n    def ${name}(self, row):\n        row.check()\n        return row\n`;
  const repo = createRepo({
    "base.py": base("prepare"),
    "mail.py": "from base import Job\nclass Mail(Job):\n    def prepare(self, row): return 1\n",
  }).write({ "base.py": base("clean") });
  const { findings } = await openChangeGraph(await captureChange(repo.root, { base: "HEAD" }));
  expect(findings.filter(({ file }) => file === "mail.py")).toMatchObject([
    { rule: "leftover-name", severity: "medium", line: 3 },
  ]);
});
